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
    for (const Diagnostic& diagnostic : problem.diagnostics) lines.push_back(lineOf(diagnostic));
    if (!criterion.hint.empty()) lines.push_back("hint: " + criterion.hint);
    std::erase(lines, "");
    return printable(join(lines, "\n"));
}

std::string explanationOf(const NearMiss& nearMiss) {
    const std::string place = "at " + placeOf({nearMiss.file, nearMiss.line});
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

PointsLost pointsLost(const ProblemResult& problem) {
    PointsLost lost;
    for (const CriterionResult& criterion : problem.criteria) {
        if (!criterion.lostPoints()) continue;
        (criterion.markedFor.empty() ? lost.toChecks : lost.byHand) +=
            criterion.maxScore - criterion.score;
    }
    if (problem.nearMiss)
        lost.toChecks = lost.toChecks - std::min(lost.toChecks, problem.nearMiss->points);
    return lost;
}

std::string firstThingToFix(const Result& result) {
    Rational most;
    std::string what;
    const auto consider = [&](const ProblemResult& problem, const Rational& cost,
                              const std::string& fault) {
        if (problem.file.empty() || cost <= most) return;
        most = cost;
        what = result.problems.size() > 1 ? format("{}, {}", problem.title, fault) : fault;
    };
    for (const ProblemResult& problem : result.problems) {
        const Rational lost = pointsLost(problem).toChecks;
        if (const auto& slip = problem.nearMiss) {
            consider(problem, lost, "the slip at " + placeOf({slip->file, slip->line}));
        } else if (!problem.obstacle.empty()) {
            const Location place =
                problem.diagnostics.empty() ? Location() : problem.diagnostics[0].location;
            consider(
                problem, lost,
                place.line > 0 ? "the error at " + placeOf(place) : "what keeps it from running");
        }
        for (const CriterionResult& criterion : problem.criteria) {
            if (problem.nearMiss || !problem.obstacle.empty() || !criterion.lostPoints() ||
                !criterion.cause.empty() || !criterion.markedFor.empty() ||
                criterion.status == Status::Skipped)
                continue;
            Rational cost = criterion.maxScore - criterion.score;
            for (const CriterionResult* other : lostWith(problem, criterion))
                cost += other->maxScore - other->score;
            consider(problem, cost, format("\"{}\"", criterion.title));
        }
    }
    if (what.empty() || result.hasError()) return "";
    return printableLine(format("Fix first: {}, which costs {} {}.", what, most.decimal(),
                                most == 1 ? "point" : "points"));
}

std::string hiddenPointsNotice(const Result& result) {
    if (result.hiddenPoints == 0) return {};
    return format(
        "Another {} of the {} points are hidden: they are checked only when your work is graded.",
        result.hiddenPoints.decimal(), (result.maxScore + result.hiddenPoints).decimal());
}

std::string shellWord(const std::string& word) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](char character) {
        return isWordCharacter(character) || contains("./-:=,+@", {&character, 1});
    });
    return plain ? word : "'" + replaceAll(word, "'", "'\\''") + "'";
}

}  // namespace assay
