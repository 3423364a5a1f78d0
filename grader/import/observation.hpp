#pragma once

#include "import/draft.hpp"
#include "toolchain/machine.hpp"

namespace assay::importing {

/// Completes a draft by running the course's own builds, tests and command lines on the solution.
/// If not one of its tests can be run, that is an InputError.
void observeCourse(Draft& draft, const fs::path& course, const GraderOptions& options,
                   Builder builder);

}  // namespace assay::importing
