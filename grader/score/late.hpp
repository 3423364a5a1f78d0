#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// What a due time allows beyond itself: written without seconds, it includes its whole minute.
std::chrono::seconds restOfMinute(const Timestamp& due);

/// Days begun since the due time; 0 within the grace period.
std::int64_t daysLate(const LatePolicy& policy, Instant due, Instant submitted);

bool isPastCutoff(const LatePolicy& policy, std::int64_t days);

/// Adds the policy's penalty for that many days to the result. It never takes the score below zero.
void applyLatePenalty(const LatePolicy& policy, std::int64_t days, Result& result);

}  // namespace assay
