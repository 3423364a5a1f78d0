#pragma once

#include <functional>

#include "score/score.hpp"

namespace assay {

/// Where several files could be the answer, or define the same thing, tries each in turn. Gives the
/// reading with the most points, the first of equals, with a note and a flag that say which it is.
Examined bestReadingOf(const Answer& answer, const std::function<Examined(const Answer&)>& examine);

}  // namespace assay
