#pragma once

#include "course/manifest.hpp"

namespace assay {

/// Puts the instructor's points into a result, and withholds it while any are awaited or were given
/// for other code. `answers` has one for each problem, null if it was not handed in. `history`
/// learns which answer each mark is for.
void applyGivenMarks(Result& result, const std::vector<const Version*>& answers,
                     const Override& decided, const Rules& rules, StudentHistory& history);

/// Points that this run is the first to see may have been typed before its maxima were changed.
void noteFormerMaxima(const Rules& lastRun, Manifest& manifest);

/// Points are typed out of a maximum, which `history` learns. Gives a doubt for each of the
/// result's marks whose criterion has another maximum now.
Doubts marksOutOfOtherMaxima(const Result& result, const Manifest& manifest,
                             StudentHistory& history);

}  // namespace assay
