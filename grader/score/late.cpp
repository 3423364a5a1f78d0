#include "score/late.hpp"

#include "util/format.hpp"

namespace assay {

std::chrono::seconds restOfMinute(const Timestamp& due) {
    return std::chrono::seconds(due.hasSeconds ? 0 : 59);
}

bool isPastCutoff(const LatePolicy& policy, std::int64_t days) {
    return policy.cutoffDays && days > *policy.cutoffDays;
}

std::int64_t daysLate(const LatePolicy& policy, Instant due, Instant submitted) {
    return submitted <= due + policy.grace
               ? 0
               : std::chrono::ceil<std::chrono::days>(submitted - due).count();
}

void applyLatePenalty(const LatePolicy& policy, std::int64_t days, Result& result) {
    if (days <= 0) return;
    result.addUp();
    const Rational daily =
        policy.penaltyIsShare ? policy.penaltyPerDay * result.maxScore : policy.penaltyPerDay;
    const bool cutOff = isPastCutoff(policy, days);
    const Rational penalty = cutOff ? result.score : std::min(result.score, daily * days);
    const std::string rule =
        cutOff ? format("past the cut-off of {}", countOf(policy.cutoffDays.value_or(0), "day"))
               : format("at {} points a day", daily.decimal());
    result.adjustments.push_back(
        {"late", penalty * -1, format("{} late, {}", countOf(days, "day"), rule)});
    if (cutOff) result.flags.push_back({DoubtKind::PastCutoff});
    result.addUp();
}

}  // namespace assay
