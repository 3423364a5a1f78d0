#include "import/script_files.hpp"

#include "import/build_lines.hpp"
#include "import/file_roles.hpp"
#include "intake/file_names.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

bool hasPythonTests(const std::string& path, const std::string& text) {
    static const Pattern framework(R"((?m)^\s*(?:import|from)\s+(?:unittest|pytest)\b)");
    static const Pattern test(R"((?m)^\s*(?:async\s+)?def\s+test\w*\s*\()");
    static const Pattern assertion(R"(\bassert|\braises\(|\bfail\()");
    static const Pattern work(R"((?m)^def\s+(?:[^t]|t[^e]|te[^s]|tes[^t]))");
    return path.ends_with(".py") && test.search(text) &&
           (framework.search(text) || assertion.search(text)) &&
           (isNamedAsTest(path) || (framework.search(text) && !work.search(text)));
}

bool actsWhenRun(const std::string& path, const std::string& text) {
    static const Pattern statement(
        R"((?m)^(?:(?:if|for|while|try|with|assert)\b|[\w.]+\(|[\w, ]+=.*\b(?:input|stdin|argv)\b))");
    return !path.ends_with(".py") || statement.search(text);
}

}  // namespace

std::vector<FoundTest> takeScriptTests(Files& files) {
    static const Pattern name(
        R"((?i)(?:(?:.*[-_])?(?:run)?(?:tests?|tester|autograder?|grader?|checker)\d*|(?:run[-_]?|hidden[-_]|secret[-_]|private[-_])?tests?[-_\d][\w-]*)\.(?:py|sh|bats|exp))");
    std::vector<FoundTest> tests;
    std::erase_if(files, [&](const auto& file) {
        const auto& [path, text] = file;
        if (hasPythonTests(path, text)) {
            tests.push_back({path, FoundTest::Kind::Pytest});
        } else if (name.fullMatch(baseName(path)) && actsWhenRun(path, text) &&
                   (isNamedAsTest(path) || !path.ends_with(".py") || contains(path, "autograde"))) {
            tests.push_back({path, FoundTest::Kind::Script});
        } else {
            return isScriptName(path) && isNamedAsTest(path);
        }
        return true;
    });
    return tests;
}

std::vector<FoundTest> testTargetsIn(const Files& files) {
    static const Pattern rule(R"((?m)^(test|tests|check)\s*:.*\n\t)");
    for (const auto& [path, text] : files) {
        if (const Match match = isMakefile(path) ? rule.search(text) : Match())
            return {{path, FoundTest::Kind::Target, match[1]}};
    }
    for (const CourseBuild& build : courseBuildsIn(files, "")) {
        const auto addsTests = [](const auto& file) {
            return isCMakeFile(file.first) && contains(lowerCase(file.second), "add_test");
        };
        if (build.isCMake && std::ranges::any_of(files, addsTests))
            return {{fs::path(build.folder) / "CMakeLists.txt", FoundTest::Kind::Target, "ctest"}};
    }
    return {};
}

bool onlyRunsOthers(const std::string& script, const Strings& tests, bool hasCases) {
    static const Pattern ofTests(
        R"(\b(?:pytest|unittest|ctest)\b|\bmake\b.*\b(?:test|check)|test\w*\*)");
    static const Pattern ofCases(
        R"(\.(?:run|in|out|ans)\b|run[-_]tests|\b(?:in|inputs?)/|input\w*[*$])");
    const std::set<std::string> words = wordsIn(script);
    return (hasCases && ofCases.search(replaceAll(script, "a.out", ""))) ||
           (!tests.empty() && ofTests.search(script)) ||
           std::ranges::any_of(tests, [&](const std::string& path) {
               const std::string stem = fs::path(path).stem();
               return contains(script, baseName(path)) || contains(script, "./" + stem) ||
                      (!isOneOf(stem, {"test", "tests", "main"}) && words.contains(stem));
           });
}

std::string usualScriptEnding(const Files& files, const std::vector<FoundTest>& tests) {
    std::map<std::string, int> weights;
    for (const auto& [path, text] : files) {
        // Courses in every language have some shell scripts.
        if (isScriptName(path))
            weights[fs::path(path).extension()] += path.ends_with(".sh") ? 1 : 1000;
    }
    // The tests say more than a count, which a web page's scripts may win.
    for (const FoundTest& test : tests) {
        const std::string ending = fs::path(test.path).extension();
        if (ending != ".sh" && weights.contains(ending)) return ending;
    }
    const auto most =
        std::ranges::max_element(weights, {}, &std::pair<const std::string, int>::second);
    return most == weights.end() ? "" : most->first;
}

Strings scriptsToRun(const Files& scripts) {
    Strings mains;
    for (const auto& [path, text] : scripts) {
        const auto importsIt = [&, &path = path](const auto& other) {
            return other.first != path && refersTo(other.second, path);
        };
        if (actsWhenRun(path, text) && baseName(path) != "setup.py" &&
            std::ranges::none_of(scripts, importsIt))
            mains.push_back(path);
    }
    return mains;
}

Strings scriptsNamedIn(const std::string& text, const Files& scripts) {
    Strings named;
    for (const auto& [path, code] : scripts) {
        const auto isNearer = [&, &path = path](const auto& other) {
            return baseName(other.first) == baseName(path) && baseName(path) != "__init__.py" &&
                   std::ranges::count(other.first, '/') < std::ranges::count(path, '/');
        };
        if (refersTo(text, path) && std::ranges::none_of(scripts, isNearer)) named.push_back(path);
    }
    return named;
}

}  // namespace assay::importing
