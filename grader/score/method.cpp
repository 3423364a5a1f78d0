#include "score/method.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

Doubt rejectedBoundAt(const Location& comment) {
    return {DoubtKind::RejectedBound, {comment.file, std::to_string(comment.line)}};
}

}  // namespace

void scoreGrowth(const Criterion& criterion, const Location& steepest, CriterionResult& result) {
    const Growth& growth = *result.growth;
    const auto tier = std::ranges::find_if(
        criterion.tiers, [&](const Tier& each) { return degreeOf(growth) <= each.degree; });
    result.score = tier == criterion.tiers.end() ? 0 : criterion.points * tier->share;
    const bool best = tier != criterion.tiers.end() && tier->share == 1;
    result.status = best ? Status::Passed : result.score > 0 ? Status::Partial : Status::Failed;

    std::string& message = result.failure.message;
    message = "measured " + growthText(growth);
    if (result.referenceGrowth) message += ", reference " + growthText(*result.referenceGrowth);
    if (growth.stoppedAt != 0)
        message += format("; it ran out of steps at n = {}", growth.stoppedAt);
    if (!best && steepest.line > 0)
        message += format("; the work of line {} grows fastest", steepest.line);
    if (growth.copyingDominates) {
        message +=
            "; copying dominates, or scanning: is something large passed by value, or copied or "
            "searched in a loop?";
    }
    if (best) return;
    result.failure.kind = FailureKind::Growth;
    result.failure.location = steepest;
}

std::optional<Doubt> scoreStatedBound(const SourceFacts& facts, CriterionResult& result) {
    const std::vector<StatedBound>& readings = facts.analysis.bounds;
    const Growth growth = *std::exchange(result.growth, std::nullopt);
    const int measured = std::min(degreeOf(growth), exponentialDegree);
    // A large cost of lower order can flatten the curve below the reference's.
    const int highest = std::max(
        measured, degreeOf(std::exchange(result.referenceGrowth, std::nullopt).value_or(growth)));
    const auto fitting = std::ranges::find_if(readings, [&](const StatedBound& bound) {
        return std::lround(bound.degree) >= measured && std::lround(bound.degree) <= highest;
    });
    const bool agrees = fitting != readings.end();

    result.status = agrees ? Status::Passed : Status::Failed;
    result.score = agrees ? result.maxScore : 0;
    if (!agrees) result.failure.kind = FailureKind::Analysis;
    if (readings.empty()) {
        result.failure.message =
            "no comment states the running time; add a line such as // Time: O(...)";
        if (!facts.unreadBound) return std::nullopt;
        return rejectedBoundAt(*facts.unreadBound);
    }
    const StatedBound& bound = agrees ? *fitting : readings[0];
    result.failure.message =
        format("stated {}, measured {}", printableLine(bound.text), growthText(growth));
    if (!agrees) {
        result.failure.location = {facts.analysis.file, bound.line};
        return rejectedBoundAt(result.failure.location);
    }
    if (readings.size() == 1) return std::nullopt;
    if (result.analysis) result.analysis->statedBound = printableLine(bound.text);
    const StatedBound& other = readings[&bound == readings.data() ? 1 : 0];
    return Doubt{DoubtKind::UnclearBound,
                 {printableLine(bound.text), std::to_string(bound.line), std::to_string(other.line),
                  printableLine(other.text)}};
}

}  // namespace assay
