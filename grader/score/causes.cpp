#include "score/causes.hpp"

#include "util/lists.hpp"

namespace assay {
namespace {

bool hasFailure(const CriterionResult& criterion) {
    return criterion.status == Status::Failed || criterion.status == Status::Partial;
}

bool isSameFault(const Failure& one, const Failure& other) {
    if (one.kind != other.kind || one.kind == FailureKind::None) return false;
    if (one.kind == FailureKind::Interface) return one.message == other.message;
    // A suite's wrong answer is placed at its assertion, and the others where the code stopped.
    if (one.location.line > 0 && one.kind != FailureKind::WrongAnswer)
        return one.location == other.location;
    return one.message == other.message && one.counterexample == other.counterexample &&
           one.difference == other.difference;
}

// The criterion whose failure led to this one being skipped, if it is of this problem.
const CriterionResult* unmetPrerequisite(const Problem& problem, const ProblemResult& result,
                                         const CriterionResult& skipped) {
    for (const std::string& id :
         findBy(problem.criteria, &Criterion::id, skipped.id)->prerequisites) {
        const CriterionResult* needed = findBy(result.criteria, &CriterionResult::id, id);
        if (needed == nullptr || needed->status == Status::Passed) continue;
        return needed->status == Status::Skipped ? unmetPrerequisite(problem, result, *needed)
                                                 : needed;
    }
    return nullptr;
}

}  // namespace

void linkCauses(const Problem& problem, ProblemResult& result) {
    if (!result.obstacle.empty()) return;
    std::vector<const CriterionResult*> causes;
    for (CriterionResult& criterion : result.criteria) {
        if (!hasFailure(criterion)) continue;
        // A near miss's edit fixes every failure but a wrong stated bound, so they share one cause.
        const auto isMendedToo = [&](const CriterionResult& one) {
            return result.nearMiss && one.isRequired() && one.failure.kind != FailureKind::Analysis;
        };
        const auto cause = std::ranges::find_if(causes, [&](const CriterionResult* earlier) {
            return (isMendedToo(*earlier) && isMendedToo(criterion)) ||
                   isSameFault(earlier->failure, criterion.failure);
        });
        if (cause != causes.end()) {
            criterion.cause = (*cause)->id;
            criterion.hint.clear();
        } else if (criterion.visibility == Visibility::Visible) {
            causes.push_back(&criterion);
        }
    }
    for (CriterionResult& criterion : result.criteria) {
        if (criterion.status != Status::Skipped) continue;
        if (const CriterionResult* needed = unmetPrerequisite(problem, result, criterion))
            criterion.cause = needed->cause.empty() ? needed->id : needed->cause;
    }
}

}  // namespace assay
