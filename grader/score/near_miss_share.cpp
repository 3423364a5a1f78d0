#include "score/near_miss_share.hpp"

#include <utility>

#include "score/causes.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

bool countsForShare(const CriterionResult& criterion) {
    return criterion.isRequired() && criterion.status != Status::Manual;
}

Rational sumOf(const ProblemResult& result, Rational CriterionResult::*points) {
    Rational sum;
    for (const CriterionResult& criterion : result.criteria) {
        if (countsForShare(criterion)) sum += criterion.*points;
    }
    return sum;
}

}  // namespace

bool mayGainAsNearMiss(const Problem& problem, const ProblemResult& result) {
    const bool isWhole = result.criteria.size() == problem.criteria.size();
    const bool isDoubted = std::ranges::any_of(result.criteria, [](const CriterionResult& one) {
        return one.failure.kind == FailureKind::UntrustedCount ||
               one.failure.kind == FailureKind::Tampering;
    });
    return isWhole && !isDoubted && !result.hasError() &&
           sumOf(result, &CriterionResult::score) <
               problem.nearMissShare * sumOf(result, &CriterionResult::maxScore);
}

bool isMended(const Problem& problem, const ProblemResult& edited) {
    return edited.obstacle.empty() &&
           std::ranges::none_of(edited.criteria, [&](const CriterionResult& criterion) {
               const Criterion& rule = *findBy(problem.criteria, &Criterion::id, criterion.id);
               const bool isComment =
                   rule.statedBound && criterion.failure.kind == FailureKind::Analysis;
               return criterion.lostPoints() && !isComment;
           });
}

void awardNearMiss(const Problem& problem, const ProblemResult& edited, NearMiss nearMiss,
                   ProblemResult& result) {
    nearMiss.earned = sumOf(result, &CriterionResult::score);
    nearMiss.share = problem.nearMissShare * (nearMiss.hasTwoSlips ? problem.nearMissShare : 1);
    nearMiss.floor = nearMiss.share * sumOf(edited, &CriterionResult::score);
    if (!isMended(problem, edited) || nearMiss.floor <= nearMiss.earned) return;
    for (const CriterionResult& criterion : result.criteria) {
        if (countsForShare(criterion)) nearMiss.criteria.push_back(criterion.id);
    }
    for (const CriterionResult& criterion : edited.criteria)
        nearMiss.skippedCases += criterion.skippedCases;
    result.nearMiss = std::move(nearMiss);
    // The share is of what the edited answer earns, so a misread bound costs here too.
    if (const Doubt* bound = findBy(edited.flags, &Doubt::kind, DoubtKind::RejectedBound))
        addOnce(result.flags, *bound);
    linkCauses(problem, result);
    result.addUp();
}

}  // namespace assay
