#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// What a criterion earns, on top of its passed checks, for those that differ only in white space.
Rational layoutPoints(const Problem& problem, const Criterion& criterion,
                      const std::vector<const CheckOutcome*>& outcomes);

}  // namespace assay
