#pragma once

#include <cstddef>
#include <cstdint>

/// What the meter shares with the hooks that are linked into each submission.
namespace assay::runner {

struct FunctionCounts {
    std::uint64_t function, calls, depth, forks;
};

struct Function {
    std::uintptr_t address;
    std::uint32_t active;
    std::uint32_t newestFrame;
    FunctionCounts counts;
};

struct Frame {
    Function* function;
    std::uint32_t enclosingFrame;  ///< the nearest call of the same function further out
    std::uint32_t innerCalls;
};

constexpr std::size_t frameLimit = std::size_t{1} << 22;
constexpr int laneCount = 8;

/// One for each thread, so that counting needs no lock and has no race.
struct Counts {
    /// The steps left are the sum of all these. A step is taken from one lane, or the slow way if
    /// that is empty. With one lane, each step would wait for the last to reach memory.
    /// inline_steps.s needs the lanes to come first.
    std::int64_t lanes[laneCount];
    std::int64_t pool;
    std::uintptr_t placeMask;  ///< 0 unless hot spots are wanted
    std::uintptr_t codeBase;
    std::uint64_t* countByPlace;
    std::uint64_t depthLimit;
    Function* functions;  ///< open addressing
    std::size_t functionMask;
    Frame* frames;
    std::size_t frameCount;
    /// The places that have a count, so that a short call need not walk the whole table.
    std::uint32_t* placesReached;
    std::size_t reachedCount;
    std::int64_t stepsInTurn;  ///< 0 unless threads take turns; see turns.hpp

    std::int64_t stepsLeft() const {
        std::int64_t left = pool;
        for (const std::int64_t lane : lanes) left += lane;
        return left;
    }

    /// Shares the steps left among the lanes. They stay empty while places are counted, and once
    /// the steps are nearly spent.
    void deal(std::int64_t steps) {
        std::int64_t each = placeMask != 0 || steps < 0 ? 0 : steps / (2 * laneCount);
        if (stepsInTurn != 0 && each > stepsInTurn) each = stepsInTurn;
        for (std::int64_t& lane : lanes) lane = each;
        pool = steps - laneCount * each;
    }

    /// The function's slot, or the empty one where it would go.
    [[gnu::always_inline]] Function& slotFor(std::uintptr_t address) const {
        std::size_t index = address * 0x9e3779b97f4a7c15 >> 40 & functionMask;
        while (functions[index].address != address && functions[index].address != 0) {
            index = (index + 1) & functionMask;
        }
        return functions[index];
    }
};

extern "C" {
[[gnu::tls_model("initial-exec")]] extern __thread Counts assayCounts;
void assayOutOfSteps();
void assayEndTurn();
void assayTooDeep();
void assayInitialisersBegin(void (*marker)());
}

}  // namespace assay::runner
