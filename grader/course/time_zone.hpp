#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// Refuses a rubric whose late policy names a time zone that does not exist.
void checkTimeZone(const Rubric& rubric);

/// The moment that a time means. One without an offset is read in the policy's zone, and an hour
/// that the clocks repeat is taken for the later.
Instant resolveTime(const Timestamp& time, const LatePolicy& policy);

/// A moment on the course's clock: the policy's, or with none this machine's.
Timestamp courseTime(Instant moment, const std::optional<LatePolicy>& policy);

}  // namespace assay
