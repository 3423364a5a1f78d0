#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// Turns what was seen of an answer into marks. It runs nothing, so new weights cost nothing.
ProblemResult scoreProblem(const Problem& problem, const Answer& answer, const Evidence& evidence);

/// Why an answer cannot be run at all, if its text alone shows that: it is missing, or it uses
/// something forbidden.
std::optional<Evidence> findObstacle(const Problem& problem, const Answer& answer);

}  // namespace assay
