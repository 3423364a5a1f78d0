#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace assay {

/// How one of the student's functions called itself, directly or through others.
struct Recursion {
    std::uint64_t function = 0;  ///< tells functions apart within one submission
    std::uint64_t calls = 0;
    std::uint64_t depth = 0;  ///< the most calls of it that were under way at once
    std::uint64_t forks = 0;  ///< how many of its calls made two or more further calls of it
};

/// How often one basic block ran.
struct HotSpot {
    std::uint64_t place = 0;  ///< tells blocks apart within one submission
    std::uint64_t count = 0;
};

/// What some calls of the student's code cost. The same code and input give the same counts.
struct Cost {
    std::uint64_t blocks = 0;  ///< basic blocks run
    std::uint64_t bytes = 0;   ///< bytes copied or filled
    std::uint64_t peakHeap = 0;
    std::vector<Recursion> recursion;
    std::vector<HotSpot> hotSpots;  ///< the blocks that ran more than once
    /// The most forks of one function while global variables were set up, as when a memo is warmed.
    std::uint64_t forksWhileLoading = 0;

    std::uint64_t steps() const;
};

/// Counts the student calls that `calls` makes. The check becomes one about method: it earns
/// nothing if the counts cannot be trusted.
Cost measure(const std::function<void()>& calls);

/// Inside `measure` or `measureGrowth`: makes calls that are not counted, to set an object up.
void withoutCounting(const std::function<void()>& calls);

struct Gain {
    std::uint64_t depth = 0;
    std::uint64_t forks = 0;
};

/// Whether one function recurses more on the larger input, by at least `gain`. Recursion that has
/// nothing to do with the input gains nothing.
bool recursionGrows(const Cost& smaller, const Cost& larger, Gain gain);

/// Runs `calls(n)` for n = 1, 2, 4, ... up to `largest`, and fits the exponent for which the
/// rubric's tiers award points. It stops early once the verdict is clear.
void measureGrowth(int largest, const std::function<void(int)>& calls);

}  // namespace assay
