#pragma once

#include "engine/grader.hpp"

namespace assay {

/// Looks through every file of a kit, text or binary, for the grading seed, the names of hidden
/// checks, what only they use, and the lines of the reference, the hidden checks and the samples.
/// `visible` is the kit's checker. Says what it finds.
Strings findSecrets(const fs::path& kit, const Grader& grader, const Checker& visible);

}  // namespace assay
