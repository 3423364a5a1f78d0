#include <algorithm>

#include "course/marks/change.hpp"
#include "course/pages/page.hpp"
#include "course/pages/views.hpp"
#include "report/fixes.hpp"
#include "report/wording.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t fixesShown = 3;

const CriterionResult& criterionToShow(const Fix& fix) {
    if (fix.criterion != nullptr) return *fix.criterion;
    if (const CriterionResult* smallest = smallestFailure(*fix.problem)) return *smallest;
    return *std::ranges::find_if(fix.problem->criteria, &CriterionResult::lostPoints);
}

View fixView(const Fix& fix) {
    const ProblemResult& problem = *fix.problem;
    const CriterionResult& criterion = criterionToShow(fix);
    View failure = failureView(problem, criterion);
    if (failure.is_object()) {
        // The details are shown further down the page, under the problem.
        failure["difference"] = failure["output"] = failure["plot"] = failure["pictures"] = nullptr;
        failure["calls"] =
            failsOnInput(criterion) ? shorten(failure["calls"].get<std::string>(), 300) : "";
        if (fix.criterion == nullptr && !problem.diagnostics.empty() && !problem.obstacle.empty())
            failure["difference"] = lineOf(problem.diagnostics[0]);
    }
    return {{"anchor", anchorOf(problem)},
            {"title", problem.title},
            {"criterion", fix.criterion != nullptr ? criterion.title
                          : problem.file.empty()   ? "not handed in"
                                                   : ""},
            {"points", pointsText(fix.cost)},
            {"near_miss", fix.criterion == nullptr ? nearMissView(problem) : View()},
            {"failure", std::move(failure)}};
}

View fixesView(const Result& result) {
    std::vector<Fix> fixes = thingsToFix(result);
    fixes.resize(std::min(fixes.size(), fixesShown));
    return viewsOf(fixes, fixView);
}

}  // namespace

View feedbackView(const Result& result) {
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
    return {
        {"page_title", result.student.name + ": " + result.title},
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
         })}};
}

std::string renderFeedbackPage(const Result& result) {
    return renderTemplate("feedback.html", feedbackView(result));
}

}  // namespace assay
