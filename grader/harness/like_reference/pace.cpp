#include "harness/like_reference/pace.hpp"

#include <algorithm>

namespace assay::sequences {

void Pace::noteReturn(const Step& step, std::uint64_t steps) {
    finished_.push_back({step.leeway.size, steps, step.steps});
}

void Pace::noteRunningOut(const Step& step) {
    leastThatRanOut_ = std::min(leastThatRanOut_, step.leeway.size);
    ++timesRunOut_;
}

bool Pace::isWorthTrying(const Step& step) const {
    constexpr int mostTimes = 8;
    return step.leeway.size < leastThatRanOut_ && timesRunOut_ < mostTimes;
}

bool Pace::isOnlySlow() const {
    // More than a plain loop takes over the largest generated number.
    constexpr std::uint64_t leastTellingSteps = 10'000, leastTellingFactor = 30;
    if (timesRunOut_ == 0 || finished_.empty()) return false;
    const std::uint64_t cheapest = std::ranges::min(finished_, {}, &Call::steps).steps;
    return std::ranges::any_of(finished_, [&](const Call& call) {
        return call.size < leastThatRanOut_ && call.steps >= leastTellingSteps &&
               call.steps >= leastTellingFactor * std::max(cheapest, call.referenceSteps);
    });
}

}  // namespace assay::sequences
