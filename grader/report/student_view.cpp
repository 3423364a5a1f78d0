#include "report/student_view.hpp"

#include <algorithm>

namespace assay {
namespace {

bool isShown(Visibility visibility, Disclosure disclosure) {
    return visibility == Visibility::Visible ||
           (visibility == Visibility::AfterDueDate &&
            (disclosure.dueDatePassed || disclosure.published)) ||
           (visibility == Visibility::AfterPublished && disclosure.published);
}

}  // namespace

Result forStudent(Result result, Disclosure disclosure) {
    result.provenance.erase("seed");
    result.provenance.erase("rubric");
    for (ProblemResult& problem : result.problems) {
        if (problem.nearMiss && !isShown(Visibility::AfterDueDate, disclosure)) {
            problem.nearMiss->edit.clear();
            problem.nearMiss->diff.clear();
        }
        const bool hidesAny =
            !std::ranges::all_of(problem.criteria, [&](const CriterionResult& criterion) {
                return isShown(criterion.visibility, disclosure);
            });
        for (CriterionResult& criterion : problem.criteria) {
            // An error can quote a hidden check, also through a prerequisite.
            if (criterion.status == Status::Error && hidesAny) {
                criterion.failure = {};
                criterion.failure.message = "the grader failed here; this is not your mark";
            }
            if (isShown(criterion.visibility, disclosure)) continue;
            criterion.steps = 0;
            criterion.skippedCases = 0;
            if (criterion.status != Status::Skipped && !problem.nearMiss) criterion.cause.clear();
            criterion.growth.reset();
            criterion.referenceGrowth.reset();
            if (!criterion.markedFor.empty()) continue;  // Only the instructor's words are left.
            if (criterion.status == Status::Passed) criterion.failure = {};
            if (problem.obstacle.empty() &&
                (criterion.status == Status::Failed || criterion.status == Status::Partial)) {
                criterion.failure = {};
                criterion.failure.message = "the details of this criterion are hidden";
            }
        }
    }
    return result;
}

}  // namespace assay
