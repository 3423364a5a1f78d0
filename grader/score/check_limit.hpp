#pragma once

#include <vector>

#include "util/timestamp.hpp"

namespace assay {

/// What becomes of a hand-in that is past the limit.
enum class PastLimit { WaitsItsTurn, IsNotChecked };

/// When each of these hand-ins, the earliest first, is checked under `submissions.per_hour`; empty
/// for one that never is. For the last, it is always the first moment that the limit allows.
std::vector<std::optional<Instant>> checkTimes(const std::vector<Instant>& handedIn,
                                               std::optional<std::int64_t> perHour, PastLimit rule);

}  // namespace assay
