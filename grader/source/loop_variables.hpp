#pragma once

#include "model/answer.hpp"
#include "model/evidence.hpp"

namespace assay {

/// The first `for` loop whose variable has one of these names.
std::optional<Location> findLoopVariable(const Answer& answer, const Strings& names);

}  // namespace assay
