#include "rubric/load_files.hpp"

#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// Flags are typed as a list, or on one line as in a Makefile.
std::vector<std::pair<std::string, Position>> wordsUnder(const YamlMap& map, std::string_view key) {
    std::vector<std::pair<std::string, Position>> words;
    if (map.texts(key).empty()) return words;
    for (const YamlNode* item : map.list(key)) {
        for (const std::string& word : split(item->text, " ")) {
            if (!word.empty()) words.emplace_back(word, item->position);
        }
    }
    return words;
}

std::string objectionTo(const std::string& flag) {
    static const Pattern ours(
        R"(-(?:O[^0].*|O|[cSEx]|o.*|M.*|m32|static.*|shared|f(?:no-)?(?:sanitize|instrument|lto|profile|plugin|syntax|PI|pi).*|-coverage))");
    if (!flag.starts_with('-'))
        return "is not a flag; join a flag and its value, as in -DSIZE=10 or -Iinclude";
    if (flag.starts_with("-std=")) return "belongs under 'standard', as in 'standard: c++17'";
    if (ours.fullMatch(flag))
        return "is Assay's to decide, as it compiles with sanitizers and counts steps; remove it";
    return "";
}

void readStandards(YamlFile& file, const YamlMap& map, CompileOptions& options) {
    for (const auto& [typed, position] : wordsUnder(map, "standard")) {
        const std::string standard = lowerCase(typed);
        const auto row = std::ranges::find_if(languages(), [&](const LanguageRow& one) {
            return static_cast<bool>(Pattern(one.standards).fullMatch(standard));
        });
        if (row == languages().end()) {
            file.fault(position, format("'{}' is not a standard; write one such as c++17, gnu++20 "
                                        "or c11",
                                        typed));
            continue;
        }
        options.standards[row->language] = standard;
        options.positions["-std=" + standard] = position;
    }
}

bool isPathInside(const std::string& path) {
    static const Pattern parts(R"((?:[^./\\:\-\s][^/\\:]*/)*[^./\\:\-\s][^/\\:]*)");
    return static_cast<bool>(parts.fullMatch(path));
}

Strings readPaths(YamlFile& file, const YamlMap& map, std::string_view key) {
    Strings paths;
    if (map.texts(key).empty()) return paths;
    for (const YamlNode* item : map.list(key)) {
        std::string path = replaceAll(trim(item->text), "\\", "/");
        if (path.starts_with("./")) path.erase(0, 2);
        if (path.ends_with('/')) path += "**";
        if (isPathInside(path)) {
            addOnce(paths, path);
        } else {
            file.fault(
                item->position,
                format("'{}' must be a path within its folder, such as src/deck.cpp", item->text));
        }
    }
    return paths;
}

// Headers that two languages share go to the one whose sources, or else whose standard, is named.
Language languageOf(const Strings& paths, const CompileOptions& options) {
    for (const LanguageRow& row : languages()) {
        if (std::ranges::any_of(paths, [&](const std::string& path) {
                return isSourceFile(path) && languageOfFile(path) == &row;
            }))
            return row.language;
    }
    for (const auto& [language, standard] : options.standards) {
        const Strings& endings = rowOf(language).headerEndings;
        if (std::ranges::all_of(paths, [&](const std::string& path) {
                return !isHeaderFile(path) || has(endings, path.substr(path.rfind('.') + 1));
            }))
            return language;
    }
    return languages().front().language;
}

// Files of different toolkits are alternatives. Those that are not code belong to each.
void addDeliverables(const Strings& paths, Position position, Problem& problem) {
    Strings toolkits;
    for (const std::string& path : paths) {
        if (const LanguageRow* row = languageOfFile(path)) addOnce(toolkits, row->toolkit);
    }
    if (toolkits.empty()) toolkits.emplace_back();
    for (const std::string& toolkit : toolkits) {
        Strings own = paths;
        std::erase_if(own, [&](const std::string& path) {
            return languageOfFile(path) != nullptr && languageOfFile(path)->toolkit != toolkit;
        });
        problem.deliverables.push_back({languageOf(own, problem.compile), own, position});
    }
}

void addSingleFile(const YamlMap& map, const LanguageRow& row, Problem& problem) {
    const std::string name = map.text(row.fileKey).value_or("");
    if (name.empty()) return;
    const Position position = map.positionOf(row.fileKey);
    const LanguageRow* named = languageOfFile(name);
    const bool isPlain = static_cast<bool>(Pattern(R"(\w[\w-]*\.[\w+]+)").fullMatch(name));
    if (std::ranges::any_of(problem.deliverables, [&](const Deliverable& other) {
            return rowOf(other.language).toolkit == row.toolkit;
        })) {
        map.fault(row.fileKey, format("list it under 'files', and remove '{}'", row.fileKey));
    } else if (isPlain && named != nullptr && named->toolkit == row.toolkit) {
        addDeliverables({name}, position, problem);
    } else {
        map.fault(row.fileKey, format("'{}' must be a plain file name that ends in .{}; others go "
                                      "under 'files'",
                                      row.fileKey, row.sourceEndings[0]));
    }
}

}  // namespace

CompileOptions readCompileOptions(YamlFile& file, const YamlMap& owner, CompileOptions shared) {
    const YamlNode* node = owner.find("compile");
    if (node == nullptr) return shared;
    const YamlMap map(file, *node, Strings{"standard", "flags", "warnings"});
    readStandards(file, map, shared);
    for (const auto& [flag, position] : wordsUnder(map, "flags")) {
        if (const std::string objection = objectionTo(flag); !objection.empty())
            file.fault(position, format("'{}' {}", flag, objection));
        shared.flags.push_back(flag);
        shared.positions[flag] = position;
    }
    if (map.find("warnings") != nullptr) shared.warnings.clear();
    for (const auto& [flag, position] : wordsUnder(map, "warnings")) {
        if (!Pattern(R"(-W(?:[^lap]|[lap][^,]).*|-pedantic(?:-errors)?)").fullMatch(flag))
            file.fault(position, format("'{}' is not a warning; write one such as -Wall", flag));
        shared.warnings.push_back(flag);
        shared.positions[flag] = position;
    }
    return shared;
}

void readDeliverables(YamlFile& file, const YamlMap& map, Problem& problem) {
    const Strings paths = readPaths(file, map, "files");
    if (!paths.empty()) {
        addDeliverables(paths, map.positionOf("files"), problem);
    } else if (map.find("files") != nullptr && map.list("files").empty()) {
        map.fault("files", "'files' is empty; list what students hand in");
    }
    const LanguageRow& usual = languages().front();
    if (problem.deliverables.empty() && map.text(usual.fileKey).value_or("").empty()) {
        problem.deliverables.push_back(
            {usual.language, {problem.id + "." + usual.sourceEndings[0]}, map.positionOf("id")});
    }
    for (const LanguageRow& row : languages()) {
        if (!row.fileKey.empty()) addSingleFile(map, row, problem);
    }
    if (problem.deliverables.empty()) problem.deliverables.push_back({.files = {problem.id}});
    // The usual toolkit goes first, as the first deliverable's reference sets the budgets for a
    // language that has no reference.
    std::stable_partition(
        problem.deliverables.begin(), problem.deliverables.end(),
        [&](const Deliverable& one) { return rowOf(one.language).toolkit == usual.toolkit; });

    problem.suite = readPaths(file, map, "suite");
    problem.suitePosition = map.positionOf("suite");
    problem.testsOf = map.text("tests_of").value_or("");
    problem.testsOfPosition = map.positionOf("tests_of");
    if (!problem.testsOf.empty() && !problem.suite.empty())
        map.fault("tests_of", "'tests_of' and 'suite' need a problem each; split this one");
    if (!(problem.suite.empty() && problem.testsOf.empty()) && problem.deliverables.size() > 1) {
        map.fault(problem.suite.empty() ? "tests_of" : "suite",
                  "a suite can test code in only one language; use checks, or a problem for each");
    }
    for (const std::string& path : problem.suite) {
        const LanguageRow* row = languageOfFile(path);
        const LanguageRow& asked = rowOf(problem.deliverables[0].language);
        if (row != nullptr && row->toolkit != asked.toolkit)
            map.fault("suite",
                      format("{} cannot test code in {}; correct 'files'", path, asked.title));
    }

    problem.useReference = readPaths(file, map, "use_reference");
    problem.useReferencePosition = map.positionOf("use_reference");
    if (!problem.useReference.empty() && paths.empty())
        map.fault("use_reference", "'use_reference' swaps some of 'files'; list those first");
}

}  // namespace assay
