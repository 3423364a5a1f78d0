#pragma once

#include "course/decisions.hpp"
#include "course/manifest.hpp"

namespace assay {

/// Turns the marks for a student's code into their mark: the attempt that counts, the instructor's
/// points, lateness and adjustments, and why it is withheld if it is. Notes in `history` which
/// answers the instructor's points are for.
Result finishResult(const Record& record, const Manifest& manifest, StudentHistory& history);

/// Whether this student's due time, with any extension and the grace, is behind us.
bool dueTimeHasPassed(const Student& student, const Manifest& manifest);

}  // namespace assay
