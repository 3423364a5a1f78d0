#include "score/layout_share.hpp"

namespace assay {

Rational layoutPoints(const Problem& problem, const Criterion& criterion,
                      const std::vector<const CheckOutcome*>& outcomes) {
    if (!problem.program) return 0;
    std::int64_t failed = 0, inLayout = 0;
    for (const CheckOutcome* outcome : outcomes) {
        if (outcome->verdict == Verdict::Passed) continue;
        ++failed;
        if (outcome->failure.kind == FailureKind::Layout) ++inLayout;
    }
    const Rational most = criterion.points * problem.program->layoutShare;
    if (criterion.proportional) return most * Rational(inLayout, std::ssize(outcomes));
    return inLayout == failed ? most : 0;
}

}  // namespace assay
