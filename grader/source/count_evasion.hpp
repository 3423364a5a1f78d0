#pragma once

#include "model/answer.hpp"
#include "model/evidence.hpp"

namespace assay {

/// The first construct that could switch off or falsify the counting of steps.
std::optional<Diagnostic> findCountEvasion(const Answer& answer);

}  // namespace assay
