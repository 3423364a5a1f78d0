#include "build/cpp/common_headers.hpp"

#include <array>

#include "build/cpp/flags.hpp"
#include "build/installation.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

struct SlowHeader {
    const char* name;
    int cost;  ///< roughly, in milliseconds of compiling; only the proportions matter
};

constexpr std::array<SlowHeader, 21> slowHeaders = {{{"bits/stdc++.h", 1500},
                                                     {"regex", 700},
                                                     {"random", 250},
                                                     {"iomanip", 250},
                                                     {"iostream", 230},
                                                     {"chrono", 150},
                                                     {"string", 140},
                                                     {"vector", 130},
                                                     {"memory", 120},
                                                     {"functional", 110},
                                                     {"algorithm", 70},
                                                     {"cmath", 70},
                                                     {"fstream", 60},
                                                     {"queue", 50},
                                                     {"unordered_map", 45},
                                                     {"sstream", 40},
                                                     {"map", 40},
                                                     {"unordered_set", 30},
                                                     {"set", 25},
                                                     {"stack", 25},
                                                     {"deque", 25}}};
// Precompiling a set takes about this many times as long as reading it.
constexpr int buildingFactor = 3;
constexpr std::size_t largestSet = 7;

int costOf(const Strings& headers) {
    int cost = 0;
    for (const SlowHeader& header : slowHeaders)
        cost += has(headers, header.name) ? header.cost : 0;
    return cost;
}

}  // namespace

Strings CommonHeaders::includedBy(const SourceFile& file) const {
    Strings included = leadingIncludes(file.text);
    // A header of the student's own may define anything, so nothing after one counts.
    const auto& provided = workshop_.assignment.given().provided;
    included.erase(
        std::ranges::find_if(included,
                             [&](const std::string& name) {
                                 return contains(name, ".") && !provided.contains(name) &&
                                        !isOneOf(name, {"bits/stdc++.h", "limits.h", "stdio.h",
                                                        "stdlib.h", "string.h", "math.h"});
                             }),
        included.end());
    for (const auto& [name, text] : provided) {
        if (has(included, name)) append(included, leadingIncludes(text));
    }
    return included;
}

Strings CommonHeaders::wantedBy(const SourceFile& file) const {
    Strings included = includedBy(file);
    if (has(included, "bits/stdc++.h")) return {"bits/stdc++.h"};
    if (has(included, "iostream")) std::erase(included, "string");
    Strings wanted;
    for (const SlowHeader& header : slowHeaders) {
        if (has(included, header.name) && wanted.size() < largestSet)
            wanted.emplace_back(header.name);
    }
    return wanted;
}

std::string CommonHeaders::textOf(const Strings& headers) const {
    std::string text;
    for (const std::string& header : headers) text += format("#include <{}>\n", header);
    return text + "#define ASSAY_INSTANCE extern\n" +
           readFile(installation::library("runner/cpp/vectors.hpp")) + "#undef ASSAY_INSTANCE\n";
}

bool CommonHeaders::wouldHavePaidOff(const Strings& wanted, const Strings& available) {
    const Strings key = {"waste", compiler_.identity(), join(wanted, " ")};
    const std::lock_guard lock(mutex_);
    const std::int64_t waste =
        parseInteger(workshop_.cache.readNote(key).value_or("")).value_or(0) + costOf(wanted) -
        costOf(available);
    workshop_.cache.writeNote(key, std::to_string(waste));
    return waste >= buildingFactor * costOf(wanted);
}

std::optional<fs::path> CommonHeaders::chooseFor(const SourceFile& file) {
    // Clang ties a precompiled header to the paths it was built with; a pragma changes inlining.
    if (compiler_.isClang() || contains(file.text, "optimize") ||
        contains(file.text, "template class"))
        return std::nullopt;
    const Strings wanted = wantedBy(file);
    if (wanted.empty()) return std::nullopt;
    const Strings flags = cpp::studentFlags(compiler_);
    std::optional<fs::path> found;
    Strings available;
    // The highest bit stands for the slowest header, so counting down tries the best subsets first.
    for (unsigned subset = (1U << wanted.size()) - 1; subset > 0 && !found; --subset) {
        Strings headers;
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            if ((subset >> (wanted.size() - 1 - index) & 1) != 0) headers.push_back(wanted[index]);
        }
        found = compiler_.findPrecompiled(textOf(headers), flags, "");
        if (found) available = headers;
    }
    if (available == wanted || !wouldHavePaidOff(wanted, available)) return found;
    return compiler_.precompile(textOf(wanted), flags, "");
}

}  // namespace assay
