#pragma once

#include <cstdint>
#include <ctime>

// NOLINTBEGIN(bugprone-reserved-identifier): the toolchain fixes these names
extern "C" {
// These tell ThreadSanitizer of an order that it cannot see.
void __tsan_acquire(void* address);
void __tsan_release(void* address);
}
// NOLINTEND(bugprone-reserved-identifier)

/// Under ThreadSanitizer, threads run one at a time and in a fixed order, so that an answer has the
/// same races in every run. The sanitizer cannot see the handing over, and so still finds them.
namespace assay::runner::turns {

/// The end of a wait. It is counted in turns, so that it comes at the same point on any machine.
class Deadline {
public:
    /// Never, if null.
    static Deadline at(const timespec* time);
    static Deadline after(const timespec* duration);

    /// Once the turns are up, sleeps for any real time that is left, and then says yes.
    bool hasPassed() const;

private:
    std::int64_t turn_ = INT64_MAX;
    std::int64_t nanoseconds_ = 0;  ///< on the monotonic clock
};

/// Lets each other thread have a turn.
void pass();
/// Passes until `isDone` says yes. False if the deadline came first.
template <class IsDone>
bool waitUntil(IsDone isDone, Deadline deadline = {}) {
    for (; !isDone(); pass()) {
        if (deadline.hasPassed()) return false;
    }
    return true;
}

/// The C library's `syscall`, for which waits.cpp stands in.
long systemCall(long number, long first = 0, long second = 0, long third = 0, long fourth = 0,
                long fifth = 0, long sixth = 0);

}  // namespace assay::runner::turns
