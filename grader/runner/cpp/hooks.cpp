// Linked into every submission.

#include "steps.hpp"

// Runs before the submission's own initialisers.
[[gnu::constructor(101)]] static void marker() { assayInitialisersBegin(marker); }

// The compiler calls this at every step. Here, and not in the runner, the call is direct, which
// takes a third off a run.
// NOLINTNEXTLINE(bugprone-reserved-identifier): the toolchain fixes the name
extern "C" [[gnu::visibility("hidden")]] void __sanitizer_cov_trace_pc() {
    AssaySteps& steps = assaySteps;
    if (__builtin_expect(steps.placeMask != 0, 0)) {
        // A place is four bytes of code, as a call of this hook is no shorter.
        const auto caller = reinterpret_cast<__UINTPTR_TYPE__>(__builtin_return_address(0));
        ++steps.countByPlace[(caller - steps.codeBase) / 4 & steps.placeMask];
    }
    if (__builtin_expect(--steps.fuel < 0, 0)) assayOutOfFuel();
}
