#include "report/ci_formats.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {

std::string renderGradescope(const Result& result) {
    json::Value tests = json::Value::array();
    Strings summary;
    if (result.hasError()) {
        summary.emplace_back(
            "The grader failed on this submission, so the score is incomplete and is NOT your "
            "mark. Tell your instructor.");
    }
    int problemNumber = 0;
    for (const ProblemResult& problem : result.problems) {
        int number = 0;
        ++problemNumber;
        for (const CriterionResult& criterion : problem.criteria) {
            // Manual points belong in the assignment's outline on Gradescope.
            if (criterion.status == Status::Manual) continue;
            const std::string& output = criterion.failure.output;
            const std::string explanation = criterion.status == Status::Error
                                                ? "The grader failed here; this is not your mark."
                                                : explanationOf(problem, criterion);
            tests.push_back(
                {{"name", problem.title + ": " + criterion.title},
                 {"number", format("{}.{}", problemNumber, ++number)},
                 {"score", json::points(criterion.score)},
                 {"max_score", json::points(criterion.extraCredit ? 0 : criterion.maxScore)},
                 {"status", criterion.status == Status::Passed ? "passed" : "failed"},
                 {"output", output.empty() ? explanation
                                           : format("{}\nit printed:\n{}", explanation, output)},
                 {"output_format", "text"},
                 {"visibility", nameOf(criterion.visibility)}});
        }
        for (const Diagnostic& advice : problem.advice)
            summary.push_back("Advice: " + lineOf(advice));
        append(summary, problem.notes);
    }
    // The size of a penalty could tell the hidden score, so only its reason is given.
    for (const Adjustment& adjustment : result.adjustments) summary.push_back(adjustment.comment);
    append(summary, result.allFlags());
    return json::dump({{"score", json::points(result.score)},
                       {"output", printable(join(summary, "\n"))},
                       {"output_format", "text"},
                       {"visibility", "visible"},
                       {"stdout_visibility", "hidden"},
                       {"tests", tests}},
                      json::indented);
}

}  // namespace assay
