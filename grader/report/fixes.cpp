#include "report/fixes.hpp"

#include <algorithm>

#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// The criterion whose fault lost this one. Null if that is in another problem.
const CriterionResult* blamedFor(const ProblemResult& problem, const CriterionResult& lost) {
    if (lost.status == Status::Skipped)
        return findBy(problem.criteria, &CriterionResult::id, lost.cause);
    const CriterionResult* cause = sameCauseAs(problem, lost);
    return cause != nullptr ? cause : &lost;
}

std::vector<Fix> fixesIn(const ProblemResult& problem) {
    std::vector<Fix> fixes;
    if (problem.nearMiss)
        fixes.push_back({&problem, nullptr, Rational(0) - problem.nearMiss->points});
    for (const CriterionResult& criterion : problem.criteria) {
        if (!criterion.lostPoints()) continue;
        // An edit puts no comment right, and does not change what a marker thinks.
        const bool isMended = problem.nearMiss && criterion.failure.kind != FailureKind::Analysis;
        const bool isWhole = problem.file.empty() || (criterion.markedFor.empty() &&
                                                      (isMended || !problem.obstacle.empty()));
        const CriterionResult* blamed = isWhole ? nullptr : blamedFor(problem, criterion);
        if (!isWhole && blamed == nullptr) continue;
        Fix* fix = findBy(fixes, &Fix::criterion, blamed);
        if (fix == nullptr) fix = &fixes.emplace_back(Fix{&problem, blamed});
        fix->cost += criterion.maxScore - criterion.score;
    }
    std::erase_if(fixes, [](const Fix& fix) { return fix.cost <= 0; });
    return fixes;
}

std::string faultOf(const Fix& fix) {
    const ProblemResult& problem = *fix.problem;
    if (fix.criterion != nullptr) return format("\"{}\"", fix.criterion->title);
    if (problem.file.empty()) return "the file that was not handed in";
    if (const auto& slip = problem.nearMiss)
        return (slip->hasTwoSlips ? "the slips at " : "the slip at ") + placesOf(*slip);
    const Location place =
        problem.diagnostics.empty() ? Location() : problem.diagnostics[0].location;
    return place.line > 0 ? "the error at " + placeOf(place) : "what keeps it from running";
}

}  // namespace

std::vector<Fix> thingsToFix(const Result& result) {
    std::vector<Fix> fixes;
    if (result.standing != Standing::Graded || result.hasError()) return fixes;
    for (const ProblemResult& problem : result.problems) append(fixes, fixesIn(problem));
    std::ranges::stable_sort(fixes, std::greater(), [](const Fix& fix) {
        return std::pair(fix.problem->file.empty(), fix.cost);
    });
    return fixes;
}

std::string firstThingToFix(const Result& result) {
    const std::vector<Fix> fixes = thingsToFix(result);
    if (fixes.empty()) return "";
    const Fix& first = fixes[0];
    return printableLine(format("Fix first: {}{}, which costs {}.",
                                result.problems.size() > 1 ? first.problem->title + ", " : "",
                                faultOf(first), pointsText(first.cost)));
}

}  // namespace assay
