#pragma once

#include "assay/cost.hpp"
#include "calls/runner.hpp"
#include "model/evidence.hpp"

namespace assay {

/// Costs at sizes that double from each to the next.
using CostSeries = std::vector<std::pair<int, Cost>>;

/// Fits the power of n by which cost grows. `overrun` is a further size at which the budget ran
/// out, so its cost is only a lower bound.
Growth fitGrowth(const CostSeries& series,
                 const std::optional<CostSeries::value_type>& overrun = std::nullopt);

/// Where to stop the last size's call, to catch the part of its work that grows fastest.
std::optional<Trap> trapForSteepestPart(const CostSeries& series);

/// Whether climbing on to `largest` could no longer change the verdict.
bool growthIsClear(const CostSeries& series, int largest);

}  // namespace assay
