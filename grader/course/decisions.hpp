#pragma once

#include "course/attempt_choice.hpp"
#include "course/manifest.hpp"

/// A choice of attempt, a count of days late or a correction stays with the work that it was about.
namespace assay {

/// A decision that names no attempt by its id is about the work that was last shown, if any was.
/// `history` learns which that is, and keeps it for as long as the decision stands.
Decisions decisionsOn(const Record& record, const Manifest& manifest, StudentHistory& history);

/// The attempt that a new count of days late is for: the one that counts, unless that was on time
/// and another was not.
std::size_t attemptToCountDaysFor(const Record& record, std::size_t counted,
                                  const Decisions& decided, const Rules& rules);

/// Notes which attempts a result shows, and which of them counts.
void noteShown(const Student& student, std::size_t counted, StudentHistory& history);

}  // namespace assay
