#include "suite/suite_text.hpp"

#include "intake/file_names.hpp"
#include "source/definitions.hpp"
#include "source/file_kinds.hpp"
#include "source/lexer.hpp"
#include "source/text_eraser.hpp"
#include "suite/suite_outline.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr const char* entryToMain =
    "\nextern \"C\" int assay_bound_main(int, char**) __attribute__((alias(\"main\")));\n";

const Pattern& implementationSetting() {
    static const Pattern setting(
        R"((?m)^[ \t]*#[ \t]*define[ \t]+(?:CATCH_CONFIG_(?:MAIN|RUNNER)|DOCTEST_CONFIG_IMPLEMENT\w*)\b)");
    return setting;
}

void replaceInclude(std::string& text, const Include& include, const std::string& name) {
    text.replace(include.position - 1, include.name.size() + 2, '"' + name + '"');
}

std::vector<Include> includesFromLast(const std::string& text) {
    std::vector<Include> includes = includesOf(text);
    std::ranges::reverse(includes);
    return includes;
}

// A suite was written for a place in the course's tree, and has moved since.
std::string pathInProject(const std::string& typed, const Strings& projectPaths) {
    std::string best = typed;
    while (best.starts_with("../") || best.starts_with("./")) best.erase(0, best.find('/') + 1);
    std::optional<std::size_t> mostShared;
    for (const std::string& path : projectPaths) {
        const std::size_t shared = sharedEnding(path, typed);
        if (baseName(path) != baseName(typed) || shared <= mostShared) continue;
        best = path;
        mostShared = shared;
    }
    return best;
}

bool spans(const Definition& definition, const Location& location) {
    return definition.file == location.file && definition.kind != Definition::Kind::Macro &&
           definition.tokens.front().line <= location.line &&
           location.line <= definition.tokens.back().line;
}

// INSTANTIATE_TEST_SUITE_P(Prefix, Suite, values) makes the tests Prefix/Suite.*.
bool makes(const Definition& definition, const PlacedTest& test) {
    if (!definition.name.starts_with("INSTANTIATE_")) return spans(definition, test.location);
    const bool hasPrefix = definition.at(2) != ",";
    const std::string start =
        hasPrefix ? definition.at(2) + "/" + definition.at(4) : definition.at(3);
    return test.name.starts_with(start + ".") || test.name.starts_with(start + "/");
}

// Whether only code that names it can need it.
bool isHelper(const Definition& definition) {
    static const Pattern usedUnnamed(R"(main|PrintTo|toString|operator|\W.*)");
    return definition.afterName > 1 && !usedUnnamed.fullMatch(definition.name) &&
           (definition.at(0) != "using" || definition.mentionsAny({"="})) &&
           definition.at(definition.afterName - 2) != "operator";
}

std::set<std::string> namesIn(const std::vector<const Definition*>& definitions) {
    std::set<std::string> names;
    for (const Definition* definition : definitions) {
        for (const Token& token : definition->tokens) names.insert(token.text);
    }
    return names;
}

// Its first and last line, from 0. Compilers differ on which line of a macro's use they name.
std::pair<int, int> statementAround(const Strings& code, int index) {
    const auto ends = [&](int at) {
        const std::string last = trim(code[at]);
        return last.empty() || last.starts_with('#') ||
               contains(";{}", last.substr(last.size() - 1));
    };
    int first = index, last = index;
    while (first > 0 && index - first < 7 && !ends(first - 1)) --first;
    while (last + 1 < static_cast<int>(code.size()) && last - first < 8 && !ends(last)) ++last;
    return {first, last};
}

}  // namespace

Strings frameworkSettingsIn(const std::vector<ProjectFile>& files) {
    static const Pattern setting(
        R"((?m)^[ \t]*#[ \t]*define[ \t]+((?:CATCH|DOCTEST)_CONFIG_\w+|GTEST_DONT_DEFINE_\w+[ \t]+1))");
    static const Pattern ours(".*(?:POSIX_SIGNALS|_DISABLE|FAST_COMPILE)");
    Strings settings;
    for (const ProjectFile& file : files) {
        if (!contains(file.text, "_CONFIG_") && !contains(file.text, "_DONT_") &&
            !contains(file.text, "gmock"))
            continue;
        for (const Match& match : setting.searchAll(lexSource(file.text).code)) {
            if (!implementationSetting().search(match[0]) && !ours.fullMatch(match[1]))
                addOnce(settings, "#define " + match[1]);
        }
        for (const Include& include : includesOf(file.text)) {
            if (contains(include.name, "gmock")) addOnce(settings, "#define ASSAY_USES_GMOCK");
        }
    }
    return settings;
}

void useOurFramework(ProjectFile& file) {
    static const Pattern session(R"(\bCatch\s*::\s*Session\b)");
    for (const Include& include : includesFromLast(file.text)) {
        if (frameworkOfInclude(include.name)) replaceInclude(file.text, include, Framework::header);
    }
    for (const Match& match : implementationSetting().searchAll(lexSource(file.text).code))
        file.text.replace(match.position, match[0].size(), "//" + match[0].substr(2));
    while (const Match match = session.search(lexSource(file.text).code))
        file.text.replace(match.position, match[0].size(), "Catch::AssaySession");
    if (file.use != Use::Included && definesMain(file.text)) file.text += entryToMain;
}

bool testsHaveOwnMain(const Project& project) {
    const bool areStudents =
        findBy(project.files, &ProjectFile::owner, FileOwner::Harness) == nullptr;
    return std::ranges::any_of(project.files, [&](const ProjectFile& file) {
        return (areStudents || file.owner == FileOwner::Harness) &&
               contains(file.text, entryToMain);
    });
}

bool renamesMain(const std::vector<ProjectFile>& suite, const Strings& flags) {
    return macrosChangedBy(suite).contains("main") ||
           std::ranges::any_of(flags,
                               [](const std::string& flag) { return flag.starts_with("-Dmain="); });
}

void endMainWithReturn(ProjectFile& file) {
    const Definition all{.tokens = tokenize(file.text).code};
    std::vector<std::size_t> ends;
    for (std::size_t at = 0; at < all.tokens.size(); ++at) {
        if (all.at(at) != "main" || all.at(at + 1) != "(" ||
            !isOneOf(all.at(at - 1), {"int", "signed", "int32_t", "auto"}))
            continue;
        // The body, and each handler of a function-try-block.
        do {
            while (at < all.tokens.size() && !isOneOf(all.at(at), {"{", ";"})) ++at;
            if (all.at(at) != "{") break;
            at = all.closing(at);
            if (at < all.tokens.size()) ends.push_back(all.tokens[at].position);
        } while (all.at(at + 1) == "catch");
    }
    for (auto end = ends.rbegin(); end != ends.rend(); ++end) file.text.insert(*end, "return 0; ");
}

std::set<std::string> macrosChangedBy(const std::vector<ProjectFile>& suite) {
    std::set<std::string> names;
    for (const ProjectFile& file : suite) {
        for (const std::vector<Token>& line : tokenize(file.text).directives) {
            if (line.size() > 2 && isOneOf(line[1].text, {"define", "undef"}))
                names.insert(line[2].text);
        }
    }
    return names;
}

std::vector<ProjectFile> guardIncludes(ProjectFile& file, const std::vector<ProjectFile>& suite,
                                       const Strings& projectPaths) {
    std::vector<ProjectFile> guards;
    const fs::path folder = fs::path(file.path).parent_path();
    for (const Include& include : includesFromLast(file.text)) {
        const std::string path = pathInProject(include.name, projectPaths);
        const auto isIt = [&](const ProjectFile& own) {
            return own.path == (folder / include.name).lexically_normal() ||
                   own.path.ends_with("/" + include.name);
        };
        const bool mayBeStudents =
            include.quoted ? languageOfFile(path) != nullptr
                           : has(projectPaths, path) && !isSystemHeaderName(include.name);
        if (!mayBeStudents || include.name == Framework::header || std::ranges::any_of(suite, isIt))
            continue;
        const std::string name = format("assay-guard-{}.hpp", sha256(path).substr(0, 12));
        replaceInclude(file.text, include, name);
        guards.push_back({folder / name,
                          format("#include <assay-push-macros.hpp>\n#include \"{}\"\n"
                                 "#include <assay-pop-macros.hpp>\n",
                                 path),
                          FileOwner::Harness, Use::Included});
    }
    return guards;
}

Strings eraseTests(std::vector<ProjectFile>& suite, const std::vector<PlacedTest>& wanted,
                   const std::vector<PlacedTest>& unwanted) {
    if (unwanted.empty()) return {};
    std::vector<Location> places;
    for (const auto* tests : {&wanted, &unwanted}) {
        for (const PlacedTest& test : *tests) places.push_back(test.location);
    }
    const auto makesWanted = [&](const Definition& definition) {
        return std::ranges::any_of(wanted,
                                   [&](const PlacedTest& test) { return makes(definition, test); });
    };
    const std::vector<Definition> all = outlineSuite(suite, places, makesWanted);
    std::vector<Definition> helpers;
    std::vector<const Definition*> kept, erased;
    Strings left;
    for (const PlacedTest& test : unwanted) left.push_back(test.name);
    for (const Definition& definition : all) {
        const auto isMadeHere = [&](const PlacedTest& test) { return makes(definition, test); };
        const bool isWanted = makesWanted(definition);
        if (!isWanted && std::ranges::any_of(unwanted, isMadeHere)) {
            erased.push_back(&definition);
            for (const PlacedTest& test : unwanted) {
                if (isMadeHere(test)) std::erase(left, test.name);
            }
        } else if (!isWanted && isHelper(definition)) {
            Definition& helper = helpers.emplace_back(definition);
            // A member that is defined outside its class goes with the class.
            if (helper.at(helper.afterName - 2) == "::" && helper.kind != Definition::Kind::Type)
                helper.name = helper.at(helper.afterName - 3);
        } else {
            kept.push_back(&definition);
        }
    }
    const std::set<std::string> secret = reachableFrom(namesIn(erased), helpers);
    // A helper that no erased test uses stays, and so does what it needs in turn.
    for (const Definition& helper : helpers) {
        if (!secret.contains(helper.name)) kept.push_back(&helper);
    }
    const std::set<std::string> needed = reachableFrom(namesIn(kept), helpers);
    for (const Definition& helper : helpers) {
        if (!needed.contains(helper.name)) erased.push_back(&helper);
    }
    std::map<std::string, TextEraser> erasers;
    for (const Definition* definition : erased) {
        const std::string& text = findBy(suite, &ProjectFile::path, definition->file)->text;
        erasers.try_emplace(definition->file, text).first->second.eraseWithComments(*definition);
    }
    for (const auto& [path, eraser] : erasers)
        findBy(suite, &ProjectFile::path, path)->text = eraser.blanked();
    dropUnincluded(suite);
    return left;
}

bool inOneStatement(const std::string& text, int line, int otherLine) {
    const Strings code = linesOf(lexSource(text).code);
    if (line < 1 || line > static_cast<int>(code.size())) return false;
    const auto [first, last] = statementAround(code, line - 1);
    return first < otherLine && otherLine <= last + 1;
}

std::string statementAt(const std::string& text, int line) {
    const Strings lines = linesOf(text), code = linesOf(lexSource(text).code);
    if (line < 1 || line > static_cast<int>(code.size())) return "";
    const auto [first, last] = statementAround(code, line - 1);
    Strings parts;
    for (int index = first; index <= last; ++index)
        parts.push_back(trim(lines[index].substr(0, code[index].find_last_not_of(' ') + 1)));
    std::string statement = join(parts, " ");
    static const Pattern wholeTest(R"([A-Z_]+\(.*?\) \{ (.*) \})");
    if (const Match test = wholeTest.fullMatch(statement)) statement = test[1];
    if (statement.ends_with(';')) statement.pop_back();
    return statement;
}

}  // namespace assay
