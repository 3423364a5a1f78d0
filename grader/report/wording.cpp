#include "report/wording.hpp"

#include <algorithm>

#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {

std::string outOf(const Rational& score, const Rational& maximum) {
    return score.decimal() + " / " + maximum.decimal();
}

std::string placeOf(const Location& location) {
    return printableLine(location.file) + (location.line > 0 ? format(":{}", location.line) : "");
}

std::string lineOf(const Diagnostic& diagnostic) {
    return (diagnostic.location.file.empty() ? "" : placeOf(diagnostic.location) + ": ") +
           diagnostic.message;
}

std::string explanationOf(const ProblemResult& problem, const CriterionResult& criterion) {
    const Failure& failure = criterion.failure;
    Strings lines = failure.earlierCalls;
    lines.push_back(failure.counterexample);
    lines.push_back(failure.message);
    lines.push_back(failure.difference);
    if (failure.location.line > 0) lines.push_back("at " + placeOf(failure.location));
    for (const Clue& clue : failure.clues) lines.push_back(lineOf({clue.location, clue.message}));
    for (const Diagnostic& diagnostic : problem.diagnostics) lines.push_back(lineOf(diagnostic));
    if (!criterion.hint.empty()) lines.push_back("hint: " + criterion.hint);
    std::erase(lines, "");
    return printable(join(lines, "\n"));
}

std::string titleOf(const NearMiss& nearMiss) {
    if (nearMiss.hasTwoSlips) return "Near miss: two small edits make it right";
    if (nearMiss.otherPlaces.empty()) return "Near miss: one small edit makes it right";
    return format("Near miss: one slip, made on {} lines", nearMiss.otherPlaces.size() + 1);
}

std::string placesOf(const NearMiss& nearMiss) {
    std::string text = placeOf({nearMiss.file, nearMiss.line}), file = nearMiss.file;
    for (const Location& place : nearMiss.otherPlaces) {
        text += &place == &nearMiss.otherPlaces.back() ? " and " : ", ";
        text += place.file == file ? std::to_string(place.line) : placeOf(place);
        file = place.file;
    }
    return text;
}

std::string explanationOf(const NearMiss& nearMiss) {
    const std::string place = "at " + placesOf(nearMiss);
    if (nearMiss.edit.empty())
        return place + "; the edit is shown after the due date, or once marks are published";
    return printable(format("{}: {}\n{}", place, nearMiss.edit, nearMiss.diff));
}

const CriterionResult* sameCauseAs(const ProblemResult& problem, const CriterionResult& criterion) {
    const CriterionResult* cause = findBy(problem.criteria, &CriterionResult::id, criterion.cause);
    // A skipped criterion says what it needs, and a mark by hand replaces either explanation.
    const bool isExplained = cause != nullptr && cause->markedFor.empty() &&
                             criterion.markedFor.empty() && criterion.status != Status::Skipped;
    return isExplained ? cause : nullptr;
}

std::vector<const CriterionResult*> lostWith(const ProblemResult& problem,
                                             const CriterionResult& cause) {
    std::vector<const CriterionResult*> lost;
    for (const CriterionResult& criterion : problem.criteria) {
        if (criterion.cause == cause.id && criterion.lostPoints()) lost.push_back(&criterion);
    }
    return lost;
}

std::string pointsText(const Rational& points) {
    return points.decimal() + (points == 1 ? " point" : " points");
}

std::string howPointsArise(const ProblemResult& problem) {
    if (!problem.nearMiss) return "";
    const NearMiss& miss = *problem.nearMiss;
    Rational now;
    for (const CriterionResult& criterion : problem.criteria) {
        if (has(miss.criteria, criterion.id)) now += criterion.score;
    }
    const std::string share =
        miss.share > 0 ? format(", {}% of the {} that the edited code earns",
                                (miss.share * 100).decimal(), (miss.floor / miss.share).decimal())
                       : "";
    const std::string floor =
        format("A near miss gets at least {}{}", pointsText(miss.floor), share);
    if (now > miss.earned)
        return format("{}; with the marker's points the checks give {}, so it adds {}.", floor,
                      now.decimal(), miss.points > 0 ? "only " + miss.points.decimal() : "nothing");
    return format("{}; the checks gave {}, so it adds {}{}.", floor, miss.earned.decimal(),
                  miss.points.decimal(),
                  now < miss.earned ? ", and not what the marker took off" : "");
}

std::string hiddenPointsNotice(const Result& result) {
    if (result.hiddenPoints == 0) return {};
    return format(
        "Another {} of the {} points are hidden: they are checked only when your work is graded.",
        result.hiddenPoints.decimal(), (result.maxScore + result.hiddenPoints).decimal());
}

}  // namespace assay
