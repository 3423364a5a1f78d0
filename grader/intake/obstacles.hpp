#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// Why an answer cannot be run at all, if its text alone shows that: it is missing, or it uses
/// something forbidden.
std::optional<Evidence> findObstacle(const Problem& problem, const Answer& answer);

/// Drops the files that may not be needed at all, if they use something forbidden.
Answer withoutForbiddenSpares(const Problem& problem, Answer answer);

}  // namespace assay
