// Ends a call at the first data race that ThreadSanitizer finds in the submission's own code.

#include <dlfcn.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <span>

#include "runner.hpp"
#include "turns.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the toolchain fixes these names
extern "C" {
int __tsan_get_report_data(const void* report, const char** kind, int* count, int* stacks,
                           int* accesses, int* places, int* mutexes, int* threads,
                           int* uniqueThreads, void** sleepStack, unsigned long depth);
int __tsan_get_report_mop(const void* report, unsigned long index, int* thread, void** address,
                          int* size, int* isWrite, int* isAtomic, void** stack,
                          unsigned long depth);
void __tsan_atomic_thread_fence(int order);
}

namespace assay::runner::races {
namespace {

using Stack = std::array<void*, 15>;

std::atomic<bool> metFence = false;
bool usesOpenMp = false;

const void* fileOf(const void* address) {
    Dl_info place{};
    return ::dladdr(address, &place) != 0 ? place.dli_fbase : nullptr;
}

// The sanitizer sees a library's copies and frees, but not the atomic operations that order them.
bool isByLibrary(const Stack& stack) {
    const void* const sanitizer = fileOf(reinterpret_cast<void*>(__tsan_get_report_mop));
    for (const void* frame : stack) {
        const void* const file = fileOf(frame);
        if (frame == nullptr || file == sanitizer || file == fileOf(&setup)) continue;
        return reinterpret_cast<std::uintptr_t>(file) != entryPoints::submissionBase();
    }
    return false;
}

// The sanitizer holds its locks, so this must not end by way of any function that it watches.
[[noreturn]] void endAt(std::span<const Stack> stacks) {
    Outcome& outcome = setup.exchange->outcome;
    // The sanitizer cannot see the order that fences or OpenMP impose, so with either a report
    // proves nothing.
    outcome.ending = metFence || usesOpenMp ? Ending::Garbled : Ending::UndefinedBehaviour;
    setDetail(protocol::dataRace);
    outcome.frameCount = 0;
    for (const Stack& stack : stacks) {
        for (const void* frame : stack) addFrame(reinterpret_cast<std::uintptr_t>(frame) - 1);
        outcome.frames[outcome.frameCount++] = 0;
    }
    outcome.finished = true;
    for (;;) turns::systemCall(SYS_exit_group);
}

void judge(const void* report) {
    const char* kind = "";
    int unused = 0, accesses = 0;
    void* address = nullptr;
    __tsan_get_report_data(report, &kind, &unused, &unused, &accesses, &unused, &unused, &unused,
                           &unused, &address, 1);
    if (!std::string_view(kind).starts_with(protocol::dataRace) || accesses != 2) return;
    std::array<Stack, 2> stacks{};
    for (std::size_t at = 0; at < stacks.size(); ++at) {
        __tsan_get_report_mop(report, at, &unused, &address, &unused, &unused, &unused,
                              stacks[at].data(), stacks[at].size());
        if (isByLibrary(stacks[at])) return;
    }
    endAt(stacks);
}

// The library counts an exception's users out of the sanitizer's sight, and the last destroys it.
void noteRelease() {
    static char exceptions = 0;
    __tsan_acquire(&exceptions);
    __tsan_release(&exceptions);
}

}  // namespace

void prepare() {
    for (const char* library : {"libgomp.so.1", "libomp.so.5", "libomp.so"})
        usesOpenMp = usesOpenMp || ::dlopen(library, RTLD_LAZY | RTLD_NOLOAD) != nullptr;
}

extern "C" void __wrap___tsan_atomic_thread_fence(int order) {
    metFence = true;
    __tsan_atomic_thread_fence(order);
}

extern "C" void __cxa_end_catch() {
    noteRelease();
    reinterpret_cast<void (*)()>(::dlsym(RTLD_NEXT, __func__))();
}

// std::exception_ptr's release
extern "C" void _ZNSt15__exception_ptr13exception_ptr10_M_releaseEv(void* pointer) {
    noteRelease();
    reinterpret_cast<void (*)(void*)>(::dlsym(RTLD_NEXT, __func__))(pointer);
}

// The sanitizer's fork would start a thread, which the worker's filters would not bind.
extern "C" pid_t fork() noexcept { return ::_Fork(); }

}  // namespace assay::runner::races

namespace __tsan {
class ReportDesc;
/// True keeps the report from being printed.
bool OnReport(const ReportDesc* report, bool /*isSuppressed*/) {  // NOLINT(*-identifier-naming)
    assay::runner::races::judge(report);
    return true;
}
}  // namespace __tsan
// NOLINTEND(bugprone-reserved-identifier)
