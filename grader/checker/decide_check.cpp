#include "checker/decide_check.hpp"

#include "util/lists.hpp"

namespace assay {

CheckOutcome decideCheck(const CheckerJob& job,
                         const std::function<CheckOutcome(const CheckOptions&)>& run) {
    // The reference runs alongside only to shrink a failure that is known already.
    CheckOutcome outcome = run({.maySkipCases = job.subject == Subject::Submission &&
                                                job.referenceSource != ReferenceSource::Running});
    // A check may add up what its cases show, so skipping must neither fail nor flatter an answer.
    if (outcome.skippedCases > 0 && (outcome.verdict != Verdict::Passed || outcome.measured))
        outcome = run({});
    // A check stops at its first failure. If that is only in white space or a prompt, the check is
    // run again with that overlooked, so that it cannot hide a wrong answer.
    CheckOptions lenient;
    std::vector<FailureKind> faults;
    CheckOutcome again = outcome;
    while (again.verdict != Verdict::Passed) {
        const FailureKind kind = again.failure.kind;
        if ((kind != FailureKind::Layout && kind != FailureKind::Prompt) || has(faults, kind))
            return again;
        faults.push_back(kind);
        (kind == FailureKind::Layout ? lenient.spacing : lenient.prompts) = LesserFault::Overlooked;
        again = run(lenient);
        // Report the prompts: a `Layout` failure would earn partial credit although they are wrong
        // too.
        if (again.failure.kind == FailureKind::Prompt) outcome = again;
    }
    if (has(faults, FailureKind::Prompt)) outcome.soleFaults = faults;
    return outcome;
}

}  // namespace assay
