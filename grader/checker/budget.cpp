#include "checker/budget.hpp"

#include <algorithm>

namespace assay {
namespace {

constexpr std::uint64_t referenceAllowance = 2'000'000'000;
constexpr double secondsPerStep = 25e-9;  // about ten times what a step takes
constexpr int runawaysForgiven = 2;
constexpr std::uint64_t tightening = 100;
constexpr double shortTimeout = 0.25;

// Endings that cost real time wear out the patience for shrinking.
constexpr int strainLimit = 36;
constexpr int timeoutStrain = 6;
constexpr int memoryStrain = 3;

}  // namespace

void Budget::beginCheck(const std::vector<std::uint64_t>* stepsByCall) {
    calibrating_ = stepsByCall == nullptr;
    referenceSteps_.clear();
    referenceMost_ = referenceSoFar_ = 0;
    largestInput_ = 1;
    shrinking_ = false;
    for (std::size_t at = 0; !calibrating_ && at + 1 < stepsByCall->size(); at += 2) {
        referenceSteps_[(*stepsByCall)[at]] = (*stepsByCall)[at + 1];
        referenceMost_ = std::max(referenceMost_, (*stepsByCall)[at + 1]);
    }
}

Allowance Budget::allow(std::uint64_t inputHash, std::size_t inputSize) {
    if (const auto known = referenceSteps_.find(inputHash); known != referenceSteps_.end()) {
        referenceSoFar_ = std::max(referenceSoFar_, known->second);
    } else if (!shrinking_) {
        referenceSoFar_ = referenceMost_;
    }
    std::uint64_t floor = limits_.stepFloor;
    std::uint64_t derived = referenceSoFar_ * limits_.stepFactor;
    largestInput_ = std::max(largestInput_, inputSize);
    // The reference has never seen a shrunken input, so its steps are estimated from the size.
    if (shrinking_) derived = derived / (largestInput_ + 1) * (inputSize + 1);
    if (runaways_ >= runawaysForgiven) {
        floor = std::clamp(4 * largestFinished_.value_or(0), floor / tightening, floor);
        if (!largestFinished_) derived /= tightening;
    }
    const std::uint64_t deserved = calibrating_ ? referenceAllowance : std::max(floor, derived);
    const std::uint64_t steps =
        shrinking_ ? std::min<std::uint64_t>(deserved, limits_.stepFloor) : deserved;
    const auto timeout = [&](std::int64_t seconds) {
        return timedOut_ ? shortTimeout : static_cast<double>(seconds);
    };
    return {steps, timeout(limits_.cpuSeconds) + static_cast<double>(steps) * secondsPerStep,
            timeout(limits_.waitSeconds), false, steps < deserved};
}

void Budget::charge(const Reply& reply, const Allowance& allowance) {
    shrinkSteps_ += reply.cost.steps();
    switch (reply.ending) {
        case Ending::Returned:
            largestFinished_ =
                std::max({largestFinished_.value_or(0), reply.cost.steps(), reply.loadSteps});
            break;
        case Ending::OverBudget:
            runaways_ += allowance.reduced ? 0 : 1;
            break;
        case Ending::StackOverflow:
            ++runaways_;
            ++strain_;
            break;
        case Ending::OutOfMemory:
        case Ending::FilledDisk:
        case Ending::Garbled:
            ++runaways_;
            strain_ += memoryStrain;
            break;
        case Ending::Blocked:
        case Ending::OutOfTime:
            runaways_ += runawaysForgiven;
            timedOut_ = true;
            strain_ += timeoutStrain;
            break;
        default:
            break;
    }
}

void Budget::beginShrinking() {
    shrinking_ = true;
    shrinkSteps_ = 0;
}

bool Budget::mayShrinkFurther() const {
    return strain_ < strainLimit &&
           shrinkSteps_ < 3 * static_cast<std::uint64_t>(limits_.stepFloor);
}

}  // namespace assay
