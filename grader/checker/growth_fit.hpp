#pragma once

#include "model/evidence.hpp"

namespace assay {

/// Fits the power of n by which cost grows over rungs that double in size. `overrun` is a last
/// rung at which the budget ran out, so its count is only a lower bound.
Growth fitGrowth(const std::vector<Rung>& rungs, const std::optional<Rung>& overrun = std::nullopt);

/// Whether climbing on to `largest` could no longer change the verdict.
bool growthIsClear(const std::vector<Rung>& rungs, int largest);

}  // namespace assay
