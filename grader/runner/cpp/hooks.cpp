// What the compiler's instrumentation calls. It is linked into each submission, and not into the
// runner, because a direct call takes a third off a run.

#include "counts.hpp"
#include "forwarders.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the toolchain fixes these names
namespace assay::runner {

// Runs before the submission's own initialisers.
[[gnu::constructor(101)]] static void marker() { assayInitialisersBegin(marker); }

[[gnu::always_inline]] static inline void countSlowly(int lane, void* step) {
    Counts& all = assayCounts;
    all.lanes[lane] = 0;
    --all.pool;
    if (all.placeMask == 0) {
        all.deal(all.stepsLeft());
        if (all.pool < 0) assayOutOfSteps();
        if (all.stepsInTurn != 0) assayEndTurn();
        return;
    }
    // A place is four bytes of code, as no step's hook is shorter.
    const std::uintptr_t place =
        (reinterpret_cast<std::uintptr_t>(step) - all.codeBase) / 4 & all.placeMask;
    const std::uint64_t count = ++all.countByPlace[place];
    if (count == 1) all.placesReached[all.reachedCount++ & all.placeMask] = place;
    const bool isTrapped = count == 0;  // Only a trap's count starts below zero.
    if (all.pool < 0 || isTrapped) assayOutOfSteps();
}

extern "C" {

[[gnu::visibility("hidden")]] void __sanitizer_cov_trace_pc() {
    if (__builtin_expect(--assayCounts.lanes[0] < 0, 0))
        countSlowly(0, __builtin_return_address(0));
}

// The slow half of the step hook, once for each lane. inline_steps.s writes the fast half in line,
// and calls these.
#define ASSAY_SLOW_WAY(lane)                                      \
    [[gnu::visibility("hidden")]] void assayCountSlowly##lane() { \
        countSlowly(lane, __builtin_return_address(0));           \
    }
ASSAY_SLOW_WAY(0)
ASSAY_SLOW_WAY(1)
ASSAY_SLOW_WAY(2)
ASSAY_SLOW_WAY(3)
ASSAY_SLOW_WAY(4)
ASSAY_SLOW_WAY(5)
ASSAY_SLOW_WAY(6)
ASSAY_SLOW_WAY(7)

[[gnu::visibility("hidden")]] void __cyg_profile_func_enter(void* address, void* /*caller*/) {
    Counts& all = assayCounts;
    Function& function = all.slotFor(reinterpret_cast<std::uintptr_t>(address));
    if (function.address == 0) return;
    if (function.active >= all.depthLimit || all.frameCount == frameLimit) return assayTooDeep();
    if (function.active > 0)
        function.counts.forks += ++all.frames[function.newestFrame].innerCalls == 2 ? 1 : 0;
    all.frames[all.frameCount] = {&function, function.newestFrame, 0};
    function.newestFrame = all.frameCount++;
    ++function.counts.calls;
    if (++function.active > function.counts.depth) function.counts.depth = function.active;
}

[[gnu::visibility("hidden")]] void __cyg_profile_func_exit(void* address, void* /*caller*/) {
    Counts& all = assayCounts;
    const Function& function = all.slotFor(reinterpret_cast<std::uintptr_t>(address));
    if (function.active == 0) return;
    // An exception or a longjmp may have skipped the exits of calls further in.
    for (const std::size_t own = function.newestFrame; all.frameCount > own;) {
        const Frame& frame = all.frames[--all.frameCount];
        --frame.function->active;
        frame.function->newestFrame = frame.enclosingFrame;
    }
}
}

}  // namespace assay::runner
// NOLINTEND(bugprone-reserved-identifier)
