#pragma once

#include "sandbox/policy.hpp"

namespace assay {

/// The first argument of the copy of assay-jail that bubblewrap starts.
constexpr const char* insideBubblewrap = "--inside";

/// A system call's number: the same on every architecture, and newer than some libcs.
constexpr unsigned closeRange = 436;

/// Enters the policy's file protection, then goes on as `restrictAndRun`.
[[noreturn]] void confineAndRun(const Policy& policy);

/// Sets the limits and the system call filter, and becomes the command.
[[noreturn]] void restrictAndRun(const Policy& policy);

[[noreturn]] void become(const Strings& command, const Strings& environment);

void enterLandlock(const Policy& policy);

/// What becomes of a system call that would change a file.
enum class Writes {
    Direct,    ///< the layer's file protection judges it
    Brokered,  ///< see broker.hpp
    Refused
};

/// For brokered writes, the filter's requests arrive on `brokerDescriptor`.
void loadSyscallFilter(const Policy& policy, Writes writes);

/// Why the filter of a process tree stops a system call for its tracer.
enum class Traced { Refused, Fork, Signal, Group, Session, Attributes, Write, Input, Opening };

/// That filter, as a BPF program, which is slow to make and quick to load.
std::string treeFilter(Role role, Writes writes);
/// For brokered writes, the listener is left on `brokerDescriptor` of the process with which this
/// one has shared its descriptors until now.
void loadTreeFilter(const std::string& program, Writes writes);

/// Has every read of standard input stop for the tracer.
void loadInputFilter();
/// Likewise, whenever a file is opened only to be read.
void loadOpeningFilter();

/// Leaves the filters for a fork server's workers, as BPF programs, on descriptors 3 and 4.
void offerWorkerFilters(const Policy& policy);

}  // namespace assay
