#pragma once

#include "model/evidence.hpp"
#include "source/definitions.hpp"

namespace assay {

/// The assertions that judge a bound function of the reference and nothing of the student's, as
/// when `student::` was left out. Each comes with the function's name. The definitions are those of
/// the checks and of all the assignment's files that they include.
std::vector<Diagnostic> findAssertionsOnReference(const std::vector<Definition>& definitions);

}  // namespace assay
