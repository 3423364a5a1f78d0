#pragma once

#include "harness/harness.hpp"

namespace assay {

/// Runs the job's checks, and then again under ThreadSanitizer those in which threads were started.
///
/// A check is lost only for a race in the student's own code, where the reference has none.
/// Whatever else goes wrong in the second run flags the check, and leaves its verdict alone.
Evidence runWithRaceCheck(Harness& harness, const Problem& problem, const Project& project,
                          const CheckerJob& job);

}  // namespace assay
