#include "import/exiting_answer.hpp"

#include <algorithm>
#include <set>

#include "import/python_source.hpp"
#include "model/language.hpp"
#include "source/declarations.hpp"
#include "source/java_members.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

using Indices = std::vector<std::size_t>;

/// An answer that exits in place of its work.
struct Exits {
    int status;
    bool keepsMain;  ///< or else it exits with 0, which skips nothing of the test that started it
    bool onLoad;     ///< as a Python module is imported, and not as each function is entered
};

std::string exitingJava(std::string text, Exits exits) {
    static const Pattern mustComeFirst(R"(\A\{\s*(?:this|super)\s*\()");
    const std::string code = lexSource(text).code;
    std::vector<JavaMember> members = javaMembersOf(text);
    std::ranges::reverse(members);  // so that an insertion moves no place that is still to come
    for (const JavaMember& member : members) {
        const bool isMain = has(member.names, "main");
        if (member.kind != JavaMember::Kind::Method || member.body == 0 ||
            (isMain && exits.keepsMain) ||
            mustComeFirst.search(code.substr(member.body, member.end - member.body)))
            continue;
        text.insert(member.body + 1, format("System.exit({});", isMain ? 0 : exits.status));
    }
    return text;
}

std::string exitingC(std::string text, Exits exits) {
    const std::size_t size = text.size();
    std::vector<Declaration> functions = declarationsIn(text);
    std::ranges::reverse(functions);
    for (const Declaration& function : functions) {
        const bool isMain = function.name == "main";
        if (!function.hasBody || function.end >= size || (isMain && exits.keepsMain) ||
            contains(function.text, "constexpr") || contains(function.text, "consteval"))
            continue;
        text.insert(function.end, "}");
        text.insert(function.bodyStart, format("{{ assayExit({}); ", isMain ? 0 : exits.status));
    }
    // <stdlib.h> would come before the file's own feature macros, such as _GNU_SOURCE.
    return text.size() == size ? text : "void assayExit(int) __asm__(\"exit\");\n" + text;
}

// The project with such an answer, ready for its tests.
std::optional<Files> exitingProject(const Trial& trial, const BuiltSolution& built, Exits exits) {
    Files answer;
    bool isChanged = false;
    for (const auto& [path, text] : trial.draft().reference) {
        if (path.ends_with(".py")) {
            answer[path] = python::exiting(trial.observer().machine(), {path, text}, exits.status,
                                           exits.keepsMain, exits.onLoad);
        } else if (const LanguageRow* row = languageOfFile(path); row && !exits.onLoad) {
            answer[path] = (row->language == Language::Java ? exitingJava : exitingC)(text, exits);
        } else {
            continue;
        }
        isChanged = isChanged || answer[path] != text;
    }
    if (!isChanged) return std::nullopt;
    const Files project = overlaid(overlaid(trial.project(), built.given), answer);
    if (!built.line.empty()) {
        const Observation build = trial.observer().run(project, built.line);
        if (!build.result.succeeded()) return std::nullopt;
        answer = overlaid(answer, build.made);
    }
    return overlaid(overlaid(project, trial.spare()), answer);
}

// Those of the `chosen` tests that the answer passes.
Indices passedBy(Exits exits, const Trial& trial, const BuiltSolution& built,
                 const std::vector<TriedTest>& tests, Indices chosen) {
    const auto project = chosen.empty() ? std::nullopt : exitingProject(trial, built, exits);
    if (!project) return {};
    std::erase_if(chosen, [&](std::size_t at) {
        const TriedTest& test = tests[at];
        Observation seen = trial.observer().run(overlaid(*project, test.extra), test.line);
        return judgedRun(test.line, test.results, std::move(seen)).passed < test.passed;
    });
    return chosen;
}

}  // namespace

Indices testsThatExitingPasses(const Trial& trial, const BuiltSolution& built,
                               const std::vector<TriedTest>& tests) {
    Indices running;
    for (std::size_t at = 0; at < tests.size(); ++at) {
        if (tests[at].passed > 0) running.push_back(at);
    }
    // A target stands for all the course's tests, and a `main` of the student's may be one of them.
    const bool isTarget = trial.problem().found.at(0).kind == FoundTest::Kind::Target;
    std::set<std::size_t> fooled;
    for (const bool onLoad : {false, true}) {
        const auto passed = [&](int status, bool keepsMain, const Indices& chosen) {
            return passedBy({status, keepsMain, onLoad}, trial, built, tests, chosen);
        };
        if (isTarget && !passed(0, false, running).empty()) return running;
        const Indices withZero = passed(0, isTarget, running);
        // A test that passes whatever the status, such as one of style, is not cut short by the
        // exit.
        const Indices indifferent = passed(1, isTarget, withZero);
        for (const std::size_t at : withZero) {
            if (!has(indifferent, at)) fooled.insert(at);
        }
    }
    return {fooled.begin(), fooled.end()};
}

}  // namespace assay::importing
