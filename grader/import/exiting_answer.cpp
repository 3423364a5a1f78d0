#include "import/exiting_answer.hpp"

#include <ranges>

#include "model/language.hpp"
#include "source/declarations.hpp"
#include "source/java_members.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

// Each of these makes a file's functions exit with `status` as they are entered. A whole program
// always exits with 0, as that skips nothing of the test that started it.

std::string exitingPython(std::string text, int status) {
    static const Pattern future(R"((?ms)\A(?:.*^from __future__[^\n]*\n)?)");
    text.insert(future.search(text)[0].size(), "if __name__ == '__main__': raise SystemExit\n");
    return text + format(
                      "\nimport sys\nsys.setprofile(lambda frame, event, _: event == 'call' and "
                      "frame.f_globals is globals() and sys.exit({}))\n",
                      status);
}

std::string exitingJava(std::string text, int status) {
    static const Pattern mustComeFirst(R"(\A\{\s*(?:this|super)\s*\()");
    const std::string code = lexSource(text).code;
    const std::vector<JavaMember> members = javaMembersOf(text);
    for (const JavaMember& member : std::views::reverse(members)) {
        if (member.kind != JavaMember::Kind::Method || member.body == 0 ||
            mustComeFirst.search(code.substr(member.body, member.end - member.body)))
            continue;
        text.insert(member.body + 1,
                    format("System.exit({});", has(member.names, "main") ? 0 : status));
    }
    return text;
}

std::string exitingC(std::string text, int status) {
    const std::size_t size = text.size();
    const std::vector<Declaration> functions = declarationsIn(text);
    for (const Declaration& function : std::views::reverse(functions)) {
        if (!function.hasBody || function.end >= size || contains(function.text, "constexpr") ||
            contains(function.text, "consteval"))
            continue;
        text.insert(function.end, "}");
        text.insert(function.bodyStart,
                    format("{{ assayExit({}); ", function.name == "main" ? 0 : status));
    }
    // <stdlib.h> would come before the file's own feature macros, such as _GNU_SOURCE.
    return text.size() == size ? text : "void assayExit(int) __asm__(\"exit\");\n" + text;
}

// The project with such an answer, ready for its tests.
std::optional<Files> exitingProject(const Trial& trial, const BuiltSolution& built, int status) {
    Files answer;
    for (const auto& [path, text] : trial.draft().reference) {
        if (path.ends_with(".py")) {
            answer[path] = exitingPython(text, status);
        } else if (const LanguageRow* row = languageOfFile(path)) {
            answer[path] = (row->language == Language::Java ? exitingJava : exitingC)(text, status);
        }
    }
    if (answer.empty()) return std::nullopt;
    const Files project = overlaid(overlaid(trial.project(), built.given), answer);
    if (!built.line.empty()) {
        const Observation build = trial.observer().run(project, built.line);
        if (!build.result.succeeded()) return std::nullopt;
        answer = overlaid(answer, build.made);
    }
    return overlaid(overlaid(project, trial.spare()), answer);
}

}  // namespace

std::vector<std::size_t> testsThatExitingPasses(const Trial& trial, const BuiltSolution& built,
                                                const std::vector<TriedTest>& tests) {
    std::vector<std::size_t> passed;
    for (std::size_t at = 0; at < tests.size(); ++at) {
        if (tests[at].passed > 0) passed.push_back(at);
    }
    // A test that passes whatever the status, such as one of style, is not cut short by the exit.
    for (const int status : {0, 1}) {
        const auto project = passed.empty() ? std::nullopt : exitingProject(trial, built, status);
        if (!project) return {};
        std::erase_if(passed, [&](std::size_t at) {
            const TriedTest& test = tests[at];
            Observation seen = trial.observer().run(overlaid(*project, test.extra), test.line);
            const TriedTest tried = judgedRun(test.line, test.results, std::move(seen));
            const bool passes = tried.passed >= test.passed;
            return passes != (status == 0);
        });
    }
    return passed;
}

}  // namespace assay::importing
