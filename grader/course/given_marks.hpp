#pragma once

#include "course/manifest.hpp"

namespace assay {

/// Puts the instructor's points into a result, and withholds it while any are awaited or were given
/// for other code. `answers` has one for each problem, null if it was not handed in. `history`
/// learns which answer each mark is for.
void applyGivenMarks(Result& result, const std::vector<const Version*>& answers,
                     const Override& decided, const Rules& rules, StudentHistory& history);

}  // namespace assay
