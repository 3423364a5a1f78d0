#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// The evidence for an answer that is missing; none for any other.
std::optional<Evidence> findObstacle(const Problem& problem, const Answer& answer);

}  // namespace assay
