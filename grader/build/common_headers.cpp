#include "build/common_headers.hpp"

#include "build/cpp_flags.hpp"
#include "build/installation.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// The headers worth precompiling, slowest first.
constexpr const char* slowHeaders =
    "bits/stdc++.h random regex chrono iomanip iostream fstream sstream functional memory queue "
    "algorithm string unordered_map unordered_set map set stack deque vector cmath";
// Building a set costs about as much as four compiles save.
constexpr std::size_t requestsBeforeBuilding = 3;
constexpr std::size_t largestSet = 7;

}  // namespace

Strings CommonHeaders::wantedBy(const SourceFile& file) const {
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
    if (has(included, "bits/stdc++.h")) return {"bits/stdc++.h"};
    if (has(included, "iostream")) std::erase(included, "string");
    Strings wanted;
    for (const std::string& header : split(slowHeaders, " ")) {
        if (has(included, header) && wanted.size() < largestSet) wanted.push_back(header);
    }
    return wanted;
}

std::string CommonHeaders::textOf(const Strings& headers) const {
    std::string text;
    for (const std::string& header : headers) text += format("#include <{}>\n", header);
    return text + "#define ASSAY_INSTANCE extern\n" +
           readFile(installation::library("runner/cpp/instances.hpp")) + "#undef ASSAY_INSTANCE\n";
}

bool CommonHeaders::isPopular(const Strings& headers) {
    const Strings key = {"requests", compiler_.identity(), join(headers, " ")};
    const std::lock_guard lock(mutex_);
    const std::string tally = workshop_.cache.readNote(key).value_or("") + "|";
    if (tally.size() < requestsBeforeBuilding) workshop_.cache.writeNote(key, tally);
    return tally.size() >= requestsBeforeBuilding;
}

std::optional<fs::path> CommonHeaders::chooseFor(const SourceFile& file) {
    // Clang ties a precompiled header to the paths it was built with; a pragma changes inlining.
    if (compiler_.isClang() || contains(file.text, "optimize") ||
        contains(file.text, "template class"))
        return std::nullopt;
    const Strings wanted = wantedBy(file);
    if (wanted.empty()) return std::nullopt;
    const Strings flags = cpp::studentFlags(compiler_);
    if (auto exact = compiler_.findPrecompiled(textOf(wanted), flags, "")) return exact;
    if (isPopular(wanted)) return compiler_.precompile(textOf(wanted), flags, "");

    // The highest bit stands for the slowest header, so counting down tries the best subsets first.
    for (unsigned subset = (1U << wanted.size()) - 2; subset > 0; --subset) {
        Strings headers;
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            if ((subset >> (wanted.size() - 1 - index) & 1) != 0) headers.push_back(wanted[index]);
        }
        if (auto found = compiler_.findPrecompiled(textOf(headers), flags, "")) return found;
    }
    return std::nullopt;
}

}  // namespace assay
