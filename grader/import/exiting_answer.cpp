#include "import/exiting_answer.hpp"

#include <algorithm>

#include "model/language.hpp"
#include "source/lexer.hpp"
#include "util/pattern.hpp"

namespace assay::importing {
namespace {

// The file changed so that it exits as it is loaded. It keeps its names, which tests link with.
std::optional<std::string> exitingAtOnce(const std::string& path, std::string text) {
    if (path.ends_with(".py")) return "raise SystemExit\n";
    if (!isSourceFile(path)) return std::nullopt;
    if (languageOfFile(path)->language != Language::Java) {
        return text +
               "\n#include <stdlib.h>\n"
               "__attribute__((constructor)) static void assayExit(void) { exit(0); }\n";
    }
    static const Pattern opening(R"(\bclass\s+\w+[^{;]*\{)");
    const Match match = opening.search(lexSource(text).code);
    if (!match) return std::nullopt;
    return text.insert(match.position + match[0].size(), " static { System.exit(0); }");
}

}  // namespace

bool exitingAnswerPasses(const Trial& trial, const BuiltSolution& built,
                         const std::vector<TriedTest>& tests) {
    Files answer;
    for (const auto& [path, text] : trial.draft().reference) {
        if (const auto changed = exitingAtOnce(path, text)) answer[path] = *changed;
    }
    if (answer.empty()) return false;
    Files project = overlaid(overlaid(trial.project(), built.given), answer);
    if (!built.line.empty()) {
        const Observation build = trial.observer().run(project, built.line);
        if (!build.result.succeeded()) return false;
        answer = overlaid(answer, build.made);
    }
    project = overlaid(overlaid(project, trial.spare()), answer);
    return std::ranges::all_of(tests, [&](const TriedTest& test) {
        Observation seen = trial.observer().run(overlaid(project, test.extra), test.line);
        return judgedRun(test.line, test.results, std::move(seen)).passed >= test.passed;
    });
}

}  // namespace assay::importing
