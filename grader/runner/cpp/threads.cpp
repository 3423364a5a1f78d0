// Limits a submission's threads, and gives each a meter and a way to report its faults. These
// functions take the place of the C library's for the whole process, and so also for std::thread.

#include <execinfo.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <threads.h>

#include <algorithm>
#include <atomic>
#include <cerrno>

#include "runner.hpp"

namespace assay::runner::threads {
namespace {

constexpr std::size_t usualStackBytes = std::size_t{8} << 20;

int threadLimit = 1;
// A thread counts until it is joined, and not until it ends, which is a matter of timing.
std::atomic<int> unjoined = 0;
std::atomic<bool> anyStarted = false;
thread_local std::atomic<pthread_t> awaited = 0;

int (*originalCreate)(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*) = nullptr;
int (*originalJoin)(pthread_t, void**) = nullptr;

/// What a new thread needs. It lies outside the heap, whose count is the student's.
struct Launch {
    void* (*body)(void*);
    int (*bodyInC11)(void*);
    void* argument;
    std::size_t stackBytes;
    std::array<char, signalStackBytes> signalStack;
};

void* runThread(void* memory) {
    // A destructor, as pthread_exit unwinds through here.
    struct Release {
        Launch* launch;
        ~Release() {
            catchThreadFaults(nullptr, launch->stackBytes);
            ::munmap(launch, sizeof *launch);
        }
    } const release{static_cast<Launch*>(memory)};
    Launch& launch = *release.launch;
    catchThreadFaults(launch.signalStack.data(), launch.stackBytes);
    const meter::ThreadMeter counted;
    if (launch.body != nullptr) return launch.body(launch.argument);
    const std::intptr_t result = launch.bodyInC11(launch.argument);
    return reinterpret_cast<void*>(result);  // NOLINT(*-no-int-to-ptr)
}

std::size_t stackBytesOf(const pthread_attr_t* attributes) {
    pthread_attr_t usual;
    ::pthread_attr_init(&usual);
    std::size_t bytes = 0;
    ::pthread_attr_getstacksize(attributes != nullptr ? attributes : &usual, &bytes);
    return bytes;
}

int create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*),
           int (*bodyInC11)(void*), void* argument) {
    if (!areAllowed()) stopCall(Ending::Spawned);
    anyStarted = true;
    noteEvent(protocol::StartedThread);
    if (++unjoined > threadLimit) stopCall(Ending::TooManyThreads);
    auto* launch = static_cast<Launch*>(uncountedMemory(sizeof(Launch)));
    if (launch == nullptr) stopCall(Ending::RunnerFault, "there is no memory for a thread");
    launch->body = body;
    launch->bodyInC11 = bodyInC11;
    launch->argument = argument;
    launch->stackBytes = stackBytesOf(attributes);
    const int error = originalCreate(thread, attributes, runThread, launch);
    if (error == 0) return 0;
    if (error == EAGAIN && launch->stackBytes <= stackBytesOf(nullptr))
        stopCall(Ending::RunnerFault, "the machine refused a thread");
    --unjoined;
    ::munmap(launch, sizeof *launch);
    return error;
}

void prepare() {
    originalCreate = reinterpret_cast<decltype(originalCreate)>(originalOf("pthread_create"));
    originalJoin = reinterpret_cast<decltype(originalJoin)>(originalOf("pthread_join"));
    if (turns::create != nullptr) {
        originalCreate = turns::create;
        originalJoin = turns::join;
    }
    // The threads share as much stack as the main one has, so endless recursion in all of them
    // overflows before it passes the limit on memory.
    rlimit stack{};
    ::getrlimit(RLIMIT_STACK, &stack);
    pthread_attr_t usual;
    ::pthread_attr_init(&usual);
    ::pthread_attr_setstacksize(
        &usual, std::max<std::size_t>(stack.rlim_cur / threadLimit, usualStackBytes));
    ::pthread_setattr_default_np(&usual);
    // Loads the unwinder, which pthread_exit would do on the student's heap.
    void* frame = nullptr;
    ::backtrace(&frame, 1);
}

}  // namespace

void setLimit(int limit) {
    threadLimit = limit;
    if (areAllowed() && originalCreate == nullptr) prepare();
}

bool areAllowed() { return threadLimit > 1; }

bool wereStarted() { return anyStarted; }

bool areAllJoined() { return unjoined == 0; }

bool passToAwaited(int signal) {
    // `awaited` is cleared, so that threads that join each other do not pass the signal round for
    // ever.
    const pthread_t next = awaited.exchange(0);
    return next != 0 && ::pthread_kill(next, signal) == 0;
}

}  // namespace assay::runner::threads

extern "C" {

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*),
                   void* argument) noexcept {
    return assay::runner::threads::create(thread, attributes, body, nullptr, argument);
}

int pthread_join(pthread_t thread, void** result) {
    using namespace assay::runner::threads;
    if (!wereStarted()) return ESRCH;
    awaited = thread;
    const int error = originalJoin(thread, result);
    awaited = 0;
    if (error == 0) --unjoined;
    return error;
}

int thrd_create(thrd_t* thread, thrd_start_t body, void* argument) {
    return assay::runner::threads::create(thread, nullptr, nullptr, body, argument) == 0
               ? thrd_success
               : thrd_error;
}

int thrd_join(thrd_t thread, int* result) {
    void* value = nullptr;
    if (pthread_join(thread, &value) != 0) return thrd_error;
    if (result != nullptr) *result = static_cast<int>(reinterpret_cast<std::intptr_t>(value));
    return thrd_success;
}
}
