#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// Awards a criterion's tier for the growth already recorded in `result`.
void scoreGrowth(const Criterion& criterion, CriterionResult& result);

/// The answer's first file that states a bound, sources before headers; else its first.
const SourceFile& analysedFile(const Answer& answer);

/// Compares the bound stated in the answer's comments with the growth recorded in `result`.
void scoreStatedBound(const Answer& answer, CriterionResult& result);

}  // namespace assay
