#include "toolchain/cpp/common_headers.hpp"

#include <array>

#include "source/lexer.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

struct SlowHeader {
    const char* name;
    int cost;  ///< roughly, in milliseconds of compiling; only the proportions matter
};

// The commonest come first, so that most lists begin alike.
constexpr std::array<SlowHeader, 26> slowHeaders = {
    {{"bits/stdc++.h", 1500}, {"iostream", 230},     {"string", 140},
     {"vector", 130},         {"algorithm", 70},     {"cmath", 70},
     {"iomanip", 250},        {"map", 40},           {"set", 25},
     {"unordered_map", 45},   {"functional", 110},   {"memory", 120},
     {"sstream", 40},         {"fstream", 60},       {"queue", 50},
     {"stack", 25},           {"unordered_set", 30}, {"deque", 25},
     {"random", 250},         {"chrono", 150},       {"regex", 700},
     {"stdexcept", 140},      {"filesystem", 400},   {"thread", 350},
     {"mutex", 100},          {"future", 500}}};
// Precompiling a set takes about this many times as long as reading it.
constexpr int buildingFactor = 5;

int costOf(const Strings& headers) {
    int cost = 0;
    for (const SlowHeader& header : slowHeaders)
        cost += has(headers, header.name) ? header.cost : 0;
    return cost;
}

bool bringsVectors(const std::string& header) {
    return isOneOf(header, {"bits/stdc++.h", "vector"});
}

std::string preamble(const char* name) {
    return readFile(installation::library("runner/cpp") / name);
}

bool configuresLibrary(const std::string& text) {
    static const Pattern setting(R"(#\s*define\s+(?:_GLIBCXX|NDEBUG|_\w+_SOURCE))");
    return static_cast<bool>(setting.search(text));
}

Strings includedAnywhere(const ProjectFile& file, const Project& project) {
    Strings included;
    for (const ProjectFile* reached : cpp::reachedFrom(file, project)) {
        if (configuresLibrary(reached->text)) return {};
        for (const Include& include : includesOf(reached->text)) {
            if (!include.quoted) included.push_back(include.name);
            if (include.name.starts_with("assay/")) included.emplace_back("string");
        }
    }
    return included;
}

}  // namespace

Strings CommonHeaders::of(const ProjectFile& file, const Project& project) const {
    // Clang ties a precompiled header to the paths it was built with.
    if (compiler_.isClang() || Compiler::languageFlags(file.path).back() == "c") return {};
    Strings included = includedAnywhere(file, project);
    if (has(included, "bits/stdc++.h")) return {"bits/stdc++.h"};
    // Drops a header that another one in the list nearly contains.
    if (has(included, "iostream") || has(included, "string")) std::erase(included, "stdexcept");
    if (has(included, "iostream")) std::erase(included, "string");
    Strings headers;
    for (const SlowHeader& header : slowHeaders) {
        if (has(included, header.name)) headers.emplace_back(header.name);
    }
    return headers;
}

bool CommonHeaders::declareVectors(const Project& project) const {
    return std::ranges::any_of(project.files, [&](const ProjectFile& file) {
        return file.use != Use::Included && std::ranges::any_of(of(file, project), bringsVectors);
    });
}

std::string CommonHeaders::textOf(const Strings& headers) {
    std::string text;
    for (const std::string& header : headers) {
        // The preambles must come before anything else can use the string and vector templates.
        if (isOneOf(header, {"bits/stdc++.h", "iostream", "string"}))
            text += preamble("strings.hpp");
        if (bringsVectors(header)) text += preamble("vectors.hpp");
        text += format("#include <{}>\n", header);
    }
    return text;
}

bool CommonHeaders::wouldHavePaidOff(const Strings& wanted, const Strings& available,
                                     const Strings& flags) {
    if (!machine_.takes(Shortcut::HeaderLedger)) return true;
    const Strings key = {compiler_.identity(), join(wanted, " "), join(flags, " ")};
    const std::lock_guard lock(mutex_);
    const std::int64_t waste =
        parseInteger(machine_.cache().readNote("waste", key).value_or("")).value_or(0) +
        costOf(wanted) - costOf(available);
    machine_.cache().writeNote("waste", key, std::to_string(waste));
    return waste >= buildingFactor * costOf(wanted);
}

std::optional<fs::path> CommonHeaders::precompiled(const Strings& headers, const Strings& flags) {
    std::optional<Compiled> found;
    Strings available = headers;
    while (!available.empty() && !(found = compiler_.findPrecompiled({textOf(available), flags})))
        available.pop_back();
    if (available != headers && wouldHavePaidOff(headers, available, flags)) {
        if (auto whole = precompiledNow(headers, flags)) return whole;
    }
    return found ? std::optional(found->folder) : std::nullopt;
}

std::optional<fs::path> CommonHeaders::precompiledNow(const Strings& headers,
                                                      const Strings& flags) const {
    try {
        return compiler_.precompile({textOf(headers), flags}).folder;
    } catch (const GraderError&) {
        return std::nullopt;  // The headers can be read as text.
    }
}

}  // namespace assay
