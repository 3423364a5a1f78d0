#include "score/fault_shares.hpp"

#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

Rational shareOf(const Problem& problem, const CheckOutcome& outcome) {
    if (outcome.verdict == Verdict::Passed) return 1;
    if (!problem.program) return 0;
    const ProgramOptions& program = *problem.program;
    Rational share = outcome.soleFaults.empty() ? 0 : 1;
    for (const FailureKind fault : outcome.soleFaults) {
        share = share * (fault == FailureKind::Prompt   ? program.promptShare
                         : fault == FailureKind::Layout ? program.layoutShare
                                                        : program.undefinedShare);
    }
    // White space beside a prompt is both a prompt fault and a layout fault; the better share wins.
    return outcome.failure.kind == FailureKind::Layout ? std::max(share, program.layoutShare)
                                                       : share;
}

Rational pointsForLesserFaults(const Problem& problem, const Criterion& criterion,
                               const std::vector<const CheckOutcome*>& outcomes) {
    Rational sum, least = 1;
    for (const CheckOutcome* outcome : outcomes) {
        if (outcome->verdict == Verdict::Passed) continue;
        const Rational share = shareOf(problem, *outcome);
        sum += share;
        least = std::min(least, share);
    }
    return criterion.points * (criterion.proportional ? sum / std::ssize(outcomes) : least);
}

void explainShare(const Problem& problem, const CheckOutcome& outcome, Failure& failure) {
    const Rational share = shareOf(problem, outcome);
    if (outcome.soleFaults.empty() || share == 0) return;
    const std::string percent = (share * 100).decimal();
    failure.clues.push_back({{},
                             has(outcome.soleFaults, FailureKind::UndefinedBehaviour)
                                 ? format("this is undefined behaviour: the results are right in a "
                                          "build without checks, but only by luck, so it earns {}%",
                                          percent)
                                 : format("right results with other prompts earn {}%", percent)});
}

}  // namespace assay
