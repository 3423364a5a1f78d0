#include "report/summary.hpp"

#include "report/fixes.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestSummary = 8000;
constexpr std::size_t longestReason = 600;

std::string indentedBy(std::size_t spaces, const std::string& text) {
    std::string lines;
    for (const std::string& line : linesOf(shorten(printable(text), longestReason)))
        lines += std::string(spaces, ' ') + line + "\n";
    return lines;
}

std::string summaryOf(const ProblemResult& problem) {
    std::string text =
        format("\n{}: {}\n", printableLine(problem.title), outOf(problem.score, problem.maxScore));
    text += indentedBy(2, problem.obstacle);
    for (const Diagnostic& diagnostic : problem.diagnostics)
        text += indentedBy(4, lineOf(diagnostic));
    for (const CriterionResult& criterion : problem.criteria) {
        const bool isByHand = !criterion.markedFor.empty();
        if (!isByHand && (!criterion.lostPoints() || !problem.obstacle.empty())) continue;
        text += indentedBy(2, criterion.title + ": " + outOf(criterion.score, criterion.maxScore));
        const CriterionResult* cause = sameCauseAs(problem, criterion);
        const bool isExplained = cause != nullptr && cause->lostPoints();
        text += indentedBy(4, isExplained ? format("same cause as \"{}\"", cause->title)
                                          : explanationOf({}, criterion));
    }
    if (const auto& slip = problem.nearMiss) {
        text += indentedBy(2, format("{}: +{}", titleOf(*slip), slip->points.decimal()));
        text += indentedBy(4, explanationOf(*slip));
        text += indentedBy(4, howPointsArise(problem));
    }
    for (const Diagnostic& comment : problem.comments) text += indentedBy(2, lineOf(comment));
    return text;
}

}  // namespace

std::string renderSummary(const Result& result) {
    std::string text = format("Your mark for {}: {}\n", printableLine(result.title),
                              outOf(result.score, result.maxScore));
    for (const Adjustment& adjustment : result.adjustments) {
        const std::string points =
            format(" ({}{})", adjustment.points > 0 ? "+" : "", adjustment.points.decimal());
        text += printable(adjustment.comment) + (adjustment.points == 0 ? "" : points) + "\n";
    }
    if (result.standing == Standing::Missing) return text + "Nothing was handed in.\n";
    text += indentedBy(0, firstThingToFix(result));
    for (const ProblemResult& problem : result.problems) text += summaryOf(problem);
    return text.size() <= longestSummary ? text : shorten(text, longestSummary) + "\n";
}

}  // namespace assay
