#pragma once

#include <cstdint>
#include <vector>

#include "harness/like_reference/recording.hpp"

namespace assay::sequences {

/// What an answer's calls of one member have cost. It tells a slow method from an endless loop: the
/// cost of the first climbs on inputs that it finishes, before larger ones run out of steps.
class Pace {
public:
    void noteReturn(const Step& step, std::uint64_t steps);
    void noteRunningOut(const Step& step);

    /// False for an input as large as one that ran out, as finding that out takes long.
    bool isWorthTrying(const Step& step) const;
    bool isOnlySlow() const;

private:
    struct Call {
        std::uint64_t size, steps, referenceSteps;
    };

    std::vector<Call> finished_;
    std::uint64_t leastThatRanOut_ = UINT64_MAX;
    int timesRunOut_ = 0;
};

}  // namespace assay::sequences
