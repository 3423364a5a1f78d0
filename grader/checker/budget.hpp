#pragma once

#include <unordered_map>

#include "checker/reply.hpp"
#include "model/limits.hpp"

namespace assay {

struct Allowance {
    std::uint64_t steps = 0;
    double cpuSeconds = 0;
    double idleSeconds = 0;
    bool listHotSpots = false;
    /// Less than the input deserves, to keep shrinking quick: running out proves nothing.
    bool reduced = false;
};

/// Decides what each call of one problem may use.
///
/// A call gets `step_factor` times the reference's steps, and at least `step_floor`. Code that
/// has already run away twice gets a floor fitted to what its finished calls needed, so that a
/// broken answer is settled quickly. Code that never runs away is never affected.
class Budget {
public:
    explicit Budget(const Limits& limits) : limits_(limits) {}

    /// `stepsByCall` is the reference's record for the check; null while making that record.
    void beginCheck(const std::vector<std::uint64_t>* stepsByCall);
    Allowance allow(std::uint64_t inputHash, std::size_t inputSize);
    void charge(const Reply& reply, const Allowance& allowance);

    void beginShrinking();
    void endShrinking() { shrinking_ = false; }
    /// Shrinking is limited by counts, not by time, so it ends in the same place in every run.
    bool mayShrinkFurther() const;

private:
    Limits limits_;
    bool calibrating_ = false;
    std::unordered_map<std::uint64_t, std::uint64_t> referenceSteps_;
    std::uint64_t referenceMost_ = 0;
    std::uint64_t referenceSoFar_ = 0;

    std::size_t largestInput_ = 1;

    std::optional<std::uint64_t> largestFinished_;
    int runaways_ = 0;
    bool timedOut_ = false;
    int strain_ = 0;
    bool shrinking_ = false;
    std::uint64_t shrinkSteps_ = 0;
};

}  // namespace assay
