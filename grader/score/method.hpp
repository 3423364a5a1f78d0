#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// Awards a criterion's tier for the growth already recorded in `result`. `steepest` is the line
/// whose work grows fastest, if that is known.
void scoreGrowth(const Criterion& criterion, const Location& steepest, CriterionResult& result);

/// The answer's first file that states a bound, sources before headers; else its first.
const SourceFile& analysedFile(const Answer& answer);

/// Compares the bound stated in the answer's comments with the growth recorded in `result`.
/// Comments that can be read in two ways get the benefit of the doubt, and a flag is returned.
std::optional<std::string> scoreStatedBound(const Answer& answer, CriterionResult& result);

}  // namespace assay
