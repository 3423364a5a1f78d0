#include <algorithm>

#include "course/marks/change.hpp"
#include "course/pages/page.hpp"
#include "course/pages/views.hpp"
#include "report/wording.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t fixesShown = 3;

Rational pointsLostIn(const ProblemResult& problem) {
    if (problem.hasError()) return 0;
    // A failure is shown if there is one, and it is not to blame for what a marker took off.
    const PointsLost lost = pointsLost(problem);
    return lost.toChecks > 0 ? lost.toChecks : lost.byHand;
}

const CriterionResult& criterionToFix(const ProblemResult& problem) {
    if (const CriterionResult* smallest = smallestFailure(problem)) return *smallest;
    return *std::ranges::max_element(problem.criteria, {}, [](const CriterionResult& criterion) {
        return std::pair(criterion.lostPoints() && criterion.status != Status::Skipped,
                         criterion.maxScore - criterion.score);
    });
}

View fixView(const ProblemResult& problem) {
    const CriterionResult& criterion = criterionToFix(problem);
    const Rational lost = pointsLostIn(problem);
    View failure = failureView(problem, criterion);
    if (failure.is_object()) {
        // The rest is under the problem.
        failure["difference"] = failure["output"] = failure["plot"] = failure["pictures"] = nullptr;
        failure["calls"] =
            failsOnInput(criterion) ? shorten(failure["calls"].get<std::string>(), 300) : "";
        if (!problem.diagnostics.empty() && !problem.obstacle.empty())
            failure["difference"] = lineOf(problem.diagnostics[0]);
    }
    return {{"anchor", anchorOf(problem)},
            {"title", problem.title},
            {"criterion", problem.obstacle.empty() ? criterion.title : ""},
            {"points", lost.decimal() + (lost == 1 ? " point" : " points")},
            {"near_miss", nearMissView(problem)},
            {"failure", std::move(failure)}};
}

// The problems in which the most is to be gained, each with its plainest failure. One that was
// not handed in has nothing to fix, and comes last.
View fixesView(const Result& result) {
    std::vector<const ProblemResult*> problems;
    for (const ProblemResult& problem : result.problems) {
        if (result.standing == Standing::Graded && pointsLostIn(problem) > 0)
            problems.push_back(&problem);
    }
    std::ranges::stable_sort(problems, std::greater(), [](const ProblemResult* problem) {
        return std::pair(!problem->file.empty(), pointsLostIn(*problem));
    });
    problems.resize(std::min(problems.size(), fixesShown));
    return viewsOf(problems, [](const ProblemResult* problem) { return fixView(*problem); });
}

}  // namespace

std::string renderFeedbackPage(const Result& result) {
    Rational unmarked;
    for (const ProblemResult& problem : result.problems) unmarked += unmarkedPoints(problem);
    Strings notes = result.notes;
    if (!result.withheld.empty()) notes.insert(notes.begin(), "This mark is not final.");
    if (!result.notGraded.empty())
        notes.push_back("Handed in, but not graded: " +
                        shorten(join(result.notGraded, ", "), 2000));
    for (const Doubt& flag : result.flags) notes.push_back(flag.sentence());
    const auto changeView = [](const Adjustment& adjustment) {
        return View{{"text", adjustment.comment},
                    {"points", adjustment.points == 0 ? "" : signedPoints(adjustment.points)}};
    };
    const View fixes = fixesView(result);
    return renderTemplate(
        "feedback.html",
        {{"page_title", result.student.name + ": " + result.title},
         {"assignment", result.title},
         {"name", result.student.name},
         {"handed_in", result.submittedAt},
         {"total", result.standing == Standing::Excused ? "Excused"
                   : result.standing == Standing::Error ? "Not graded yet"
                                                        : outOf(result.score, result.maxScore)},
         {"to_come", unmarked > 0 && result.standing == Standing::Graded ? unmarked.decimal() : ""},
         {"notes", notes},
         {"has_fixes", !fixes.empty()},
         {"fixes", fixes},
         {"has_changes", !result.adjustments.empty()},
         {"changes", viewsOf(result.adjustments, changeView)},
         {"problems", viewsOf(result.problems, [](const ProblemResult& problem) {
              return problemView(problem, Audience::Student);
          })}});
}

}  // namespace assay
