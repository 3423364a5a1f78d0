#pragma once

#include "engine/grader.hpp"

namespace assay {

/// Looks through every file of a kit, text or binary, for the grading seed, the names of hidden
/// checks, and the lines of the reference, the hidden checks and the samples. Says what it finds.
Strings findSecrets(const fs::path& kit, const Grader& grader, const Strings& visibleChecks);

}  // namespace assay
