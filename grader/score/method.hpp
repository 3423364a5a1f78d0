#pragma once

#include "model/source_facts.hpp"
#include "rubric/rubric.hpp"

namespace assay {

/// Awards a criterion's tier for the growth already recorded in `result`. `steepest` is the line
/// whose work grows fastest, if that is known.
void scoreGrowth(const Criterion& criterion, const Location& steepest, CriterionResult& result);

/// Compares the bound stated in the answer's comments with the growth recorded in `result`.
/// Comments that can be read in two ways get the benefit of the doubt, and a flag is returned.
/// So is one for every loss where a comment mentions a bound, as it may have been misread.
std::optional<Doubt> scoreStatedBound(const SourceFacts& facts, CriterionResult& result);

}  // namespace assay
