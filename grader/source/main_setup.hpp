#pragma once

#include "model/answer.hpp"
#include "model/evidence.hpp"

namespace assay {

/// Whether setting a variable to zero, which it starts as anyway, counts as setting it up.
enum class Resets { Ignored, Counted };

/// A global variable that other functions use, and that only `main` sets up: where it does, and
/// the variable's name.
std::optional<Diagnostic> findSetupInMain(const Answer& answer, Resets resets);

}  // namespace assay
