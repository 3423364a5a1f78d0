#pragma once

#include "rubric/rubric.hpp"

namespace assay {

struct Examined {
    const Problem& problem;
    const Answer& answer;
    Evidence evidence;
};

/// Turns what was seen of an answer into marks. It runs nothing, so new weights cost nothing.
/// A prerequisite in a problem that is not among the `required` counts as met.
ProblemResult scoreProblem(const Problem& problem, const Answer& answer, const Evidence& evidence,
                           const std::vector<Examined>& required = {});

/// Why an answer cannot be run at all, if its text alone shows that: it is missing, or it uses
/// something forbidden.
std::optional<Evidence> findObstacle(const Problem& problem, const Answer& answer);

/// Drops the files that may not be needed at all, if they use something forbidden.
Answer withoutForbiddenSpares(const Problem& problem, Answer answer);

}  // namespace assay
