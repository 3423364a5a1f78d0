#include "checker/decide_check.hpp"

namespace assay {

CheckOutcome decideCheck(const CheckerJob& job,
                         const std::function<CheckOutcome(const CheckOptions&)>& run) {
    // The reference runs alongside only to shrink a failure that is known already.
    CheckOutcome outcome = run({.maySkipCases = job.subject == Subject::Submission &&
                                                job.referenceSource != ReferenceSource::Running});
    // A check may add up what its cases show, so skipping must neither fail nor flatter an answer.
    if (outcome.skippedCases > 0 && (outcome.verdict != Verdict::Passed || outcome.measured))
        outcome = run({});
    if (outcome.failure.kind != FailureKind::Layout) return outcome;
    // It stopped at its first failure, and white space must not hide a wrong answer.
    const CheckOutcome again = run({.spacing = Spacing::Overlooked});
    return again.verdict == Verdict::Passed ? outcome : again;
}

}  // namespace assay
