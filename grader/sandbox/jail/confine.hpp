#pragma once

#include "sandbox/policy.hpp"

namespace assay {

/// The first argument of the copy of assay-jail that bubblewrap starts.
constexpr const char* insideBubblewrap = "--inside";

/// Enters the policy's file protection, then goes on as `restrictAndRun`.
[[noreturn]] void confineAndRun(const Policy& policy);

/// Sets the limits and the system call filter, and becomes the command.
[[noreturn]] void restrictAndRun(const Policy& policy);

void enterLandlock(const Policy& policy);

/// What becomes of a system call that would change a file.
enum class Writes {
    Direct,    ///< the layer's file protection judges it
    Brokered,  ///< see broker.hpp
    Refused
};

/// For brokered writes, the filter's requests arrive on `brokerDescriptor`.
void loadSyscallFilter(const Policy& policy, Writes writes);

/// Leaves the filters for a fork server's workers, as BPF programs, on descriptors 3 and 4.
void offerWorkerFilters(Threads threads);

}  // namespace assay
