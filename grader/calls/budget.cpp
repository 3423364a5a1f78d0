#include "calls/budget.hpp"

#include <algorithm>

namespace assay {
namespace {

// The reference has no record to go by. This only ends an author's endless loop.
constexpr std::uint64_t referenceAllowance = 2'000'000'000;
constexpr double secondsPerStep = 50e-9;  // ten times what a step of copying takes
// A failure may be probed hundreds of times as it shrinks, so each probe must be brief.
constexpr double probeSeconds = 0.25;
constexpr int probeDelayLimit = 36;  // in the units of delayOf: under two seconds

// Roughly the real time that an ending costs beyond its steps, in twentieths of a second. A table,
// and not a clock, so that a counterexample does not depend on the machine's load.
int delayOf(Ending ending) {
    switch (ending) {
        case Ending::StackOverflow:
            return 1;
        case Ending::OutOfMemory:
        case Ending::FilledDisk:
        case Ending::Garbled:
            return 3;
        case Ending::Blocked:
        case Ending::OutOfTime:
            return 6;
        default:
            return 0;
    }
}

// The steps that took time.
std::uint64_t workOf(const Reply& reply) {
    // The kernel takes about a step's time to hand over this much.
    constexpr std::uint64_t freshBytesPerStep = 4;
    const std::uint64_t loading = reply.loadSteps + reply.bytesLoaded / freshBytesPerStep;
    return reply.cost.steps() - reply.bytesCleared / protocol::bytesPerStep +
           loading / protocol::costlyLoad * protocol::costlyLoad;
}

}  // namespace

Budget::Budget(const Limits& limits, const ReferenceCalls* reference)
    : limits_(limits), calibrating_(reference == nullptr) {
    for (std::size_t at = 0; !calibrating_ && at < reference->steps.size(); ++at) {
        // One input can cost more the second time, after other calls have left state or files.
        std::uint64_t& steps = referenceSteps_[reference->inputHashes.at(at)];
        steps = std::max(steps, reference->steps[at]);
        referenceMost_ = std::max(referenceMost_, reference->steps[at]);
    }
}

std::uint64_t Budget::stepsOwed(std::uint64_t inputHash, std::size_t inputSize) {
    if (calibrating_) return referenceAllowance;
    largestInput_ = std::max(largestInput_, inputSize);
    // Uses the reference's costliest call so far, as an input that is easy for it may be hard for
    // another method. Not its costliest of all, so an endless loop on a small input ends soon.
    const auto known = referenceSteps_.find(inputHash);
    if (known != referenceSteps_.end()) {
        referenceSoFar_ = std::max(referenceSoFar_, known->second);
    } else if (purpose_ == Purpose::Verdict) {
        // The input came of an answer that differs from the reference's, so allow for the worst.
        referenceSoFar_ = referenceMost_;
    }
    std::uint64_t derived = referenceSoFar_ * limits_.stepFactor;
    // The reference has not seen a shrunken input, so its steps are estimated from the size.
    if (purpose_ != Purpose::Verdict) derived = derived / (largestInput_ + 1) * (inputSize + 1);
    return std::max<std::uint64_t>(limits_.stepFloor, derived);
}

Allowance Budget::allow(std::uint64_t inputHash, std::size_t inputSize) {
    const std::uint64_t owed = stepsOwed(inputHash, inputSize);
    const std::uint64_t floor = limits_.stepFloor;
    Allowance allowance{owed, static_cast<double>(limits_.cpuSeconds),
                        static_cast<double>(limits_.waitSeconds)};
    if (purpose_ == Purpose::Probe) {
        // A smaller input should need no more than the calls before it. The lower bound serves
        // code that has not yet finished any call.
        allowance = {std::clamp(4 * longestCall_, floor / 100 + 1, floor), probeSeconds,
                     probeSeconds, true};
    } else if (purpose_ == Purpose::Confirmation && owed > floor) {
        // A smaller counterexample is not worth that long a wait.
        allowance.steps = floor;
        allowance.reduced = true;
    }
    // Time is a backstop, and must not run out before the steps do.
    allowance.cpuSeconds += static_cast<double>(allowance.steps) * secondsPerStep;
    return allowance;
}

void Budget::charge(const Reply& reply) {
    // A call that ran out shows only what it was allowed, and would make every probe that long.
    if (reply.ending != Ending::OverBudget)
        longestCall_ = std::max({longestCall_, reply.cost.steps(), reply.loadSteps});
    const std::uint64_t work = workOf(reply);
    const std::uint64_t beyond =
        work - std::min<std::uint64_t>(work, referenceSoFar_ * limits_.stepFactor);
    surplus_ += beyond;
    if (beyond > 0) leastSurplus_ = std::min(leastSurplus_, beyond);
    if (purpose_ != Purpose::Probe) return;
    probeSteps_ += reply.cost.steps();
    probeDelay_ += delayOf(reply.ending);
}

bool Budget::affordsCase(Since since, int index, int cases) const {
    // A quarter of the surplus is available from the start, so that a costly case or two skips
    // nothing. After a skip a pass is withheld anyway, so later cases get only a quarter as much.
    const std::uint64_t forEach = limits_.stepSurplus / cases;
    const std::uint64_t allowed = since.skippedCase ? forEach / 4 * (index - *since.skippedCase)
                                                    : forEach * std::max(index + 1, cases / 4);
    return index + 1 == cases || surplus_ - since.surplus <= allowed;
}

bool Budget::affordsExample(std::uint64_t costlyExamples) const {
    return costlyExamples == 0 || leastSurplus_ <= limits_.stepSurplus / costlyExamples;
}

// All of a check's probes together cost about as much as three endless loops.
bool Budget::mayProbeFurther() const {
    return probeDelay_ < probeDelayLimit &&
           probeSteps_ < 3 * static_cast<std::uint64_t>(limits_.stepFloor);
}

}  // namespace assay
