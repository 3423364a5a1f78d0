#pragma once

#include "assay/cost.hpp"
#include "calls/runner.hpp"
#include "model/evidence.hpp"

namespace assay {

/// Costs at sizes that double from each to the next.
using Ladder = std::vector<std::pair<int, Cost>>;

/// Fits the power of n by which cost grows. `overrun` is a further size at which the budget ran
/// out, so its cost is only a lower bound.
Growth fitGrowth(const Ladder& ladder,
                 const std::optional<Ladder::value_type>& overrun = std::nullopt);

/// Where to stop the last rung's call, to catch the part of its work that grows fastest.
std::optional<Trap> trapForSteepestPart(const Ladder& ladder);

/// Whether climbing on to `largest` could no longer change the verdict.
bool growthIsClear(const Ladder& ladder, int largest);

}  // namespace assay
