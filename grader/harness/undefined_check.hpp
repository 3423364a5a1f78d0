#pragma once

#include "harness/harness.hpp"

namespace assay {

/// Runs a whole program's failed checks again in a build without sanitizers, whose variables start
/// at zero. One that is right there has failed for undefined behaviour alone, and one that ends
/// otherwise than it did has used a value that was never set.
void checkWithoutSanitizers(Harness& harness, const Problem& problem, Project project,
                            CheckerJob job, std::vector<CheckOutcome>& outcomes);

}  // namespace assay
