// The ways in which a thread waits for another, each made of tries that never block, so that the
// other gets its turn. The tries also show ThreadSanitizer the kinds of lock that it does not know.

#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <threads.h>

#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <mutex>

#include "runner.hpp"
#include "turns.hpp"

namespace assay::runner::turns {
namespace {

// Short threads would otherwise run one after another, and a lock in each would order all their
// work.
void passBeforeEarlyLocks() {
    constexpr int earlyLocks = 32;
    thread_local int locksTaken = 0;
    if (assayCounts.stepsInTurn == 0 || locksTaken == earlyLocks) return;
    ++locksTaken;
    pass();
}

template <class Lock>
int acquire(int (*attempt)(Lock*), Lock* lock, const timespec* time = nullptr) {
    passBeforeEarlyLocks();
    int error = 0;
    return waitUntil([&] { return (error = attempt(lock)) != EBUSY; }, Deadline::at(time))
               ? error
               : ETIMEDOUT;
}

int decrement(sem_t* semaphore, const timespec* time) {
    if (waitUntil([&] { return ::sem_trywait(semaphore) == 0; }, Deadline::at(time))) return 0;
    errno = ETIMEDOUT;
    return -1;
}

/// The threads that wait on condition variables, longest first. None is ever woken without cause.
class Sleepers {
public:
    int wait(const void* condition, pthread_mutex_t* mutex, const timespec* time) {
        Sleeper self{condition};
        {
            const std::lock_guard guard(*this);
            *linkTo(nullptr) = &self;
        }
        ::pthread_mutex_unlock(mutex);
        waitUntil([&] { return self.isWoken.load(); }, Deadline::at(time));
        {
            const std::lock_guard guard(*this);
            *linkTo(&self) = self.next;
        }
        ::pthread_mutex_lock(mutex);
        return self.isWoken ? 0 : ETIMEDOUT;
    }

    int wake(const void* condition, int most) {
        const std::lock_guard guard(*this);
        for (Sleeper* one = first_; one != nullptr && most > 0; one = one->next) {
            if (one->condition == condition && !one->isWoken.exchange(true)) --most;
        }
        return 0;
    }

    // Not a mutex, by which the sanitizer would take every waiting thread to be in order.
    void lock() {
        while (isBusy_.exchange(true)) systemCall(SYS_sched_yield);
    }
    void unlock() { isBusy_ = false; }

private:
    struct Sleeper {
        const void* condition;
        std::atomic<bool> isWoken = false;
        Sleeper* next = nullptr;
    };

    Sleeper** linkTo(const Sleeper* wanted) {
        Sleeper** link = &first_;
        while (*link != wanted) link = &(*link)->next;
        return link;
    }

    Sleeper* first_ = nullptr;
    std::atomic<bool> isBusy_ = false;
};

constinit Sleepers sleepers;
std::atomic<std::uint64_t> futexWakes = 0;

// Futures, latches and atomic waits come down to this, and look at their word again afterwards.
long awaitFutex(const int* word, int value, Deadline deadline) {
    const std::uint64_t wakes = futexWakes;
    const auto mayHaveChanged = [&] {
        return __atomic_load_n(word, __ATOMIC_SEQ_CST) != value || futexWakes != wakes;
    };
    if (waitUntil(mayHaveChanged, deadline)) return 0;
    errno = ETIMEDOUT;
    return -1;
}

int inC11(int error) {
    return error == 0           ? thrd_success
           : error == EBUSY     ? thrd_busy
           : error == ETIMEDOUT ? thrd_timedout
                                : thrd_error;
}

pthread_mutex_t* inPosix(mtx_t* mutex) { return reinterpret_cast<pthread_mutex_t*>(mutex); }

using Time = const timespec*;
using Mutex = pthread_mutex_t*;
using Shared = pthread_rwlock_t*;

}  // namespace

// NOLINTBEGIN(readability-named-parameter): a time shows which clock it is of
// clang-format off
extern "C" {

int pthread_mutex_lock(Mutex lock) noexcept { return acquire(::pthread_mutex_trylock, lock); }
int pthread_mutex_timedlock(Mutex lock, Time time) noexcept { return acquire(::pthread_mutex_trylock, lock, time); }
int pthread_mutex_clocklock(Mutex lock, clockid_t, Time time) noexcept { return pthread_mutex_timedlock(lock, time); }
void flockfile(FILE* file) noexcept {
    waitUntil([&] { return ::ftrylockfile(file) == 0; }, Deadline::at(nullptr));
    __tsan_acquire(file);
}
void funlockfile(FILE* file) noexcept {
    __tsan_release(file);
    static const auto original = reinterpret_cast<void (*)(FILE*)>(assay::runner::originalOf("funlockfile"));
    original(file);
}
int pthread_spin_lock(pthread_spinlock_t* lock) noexcept { return acquire(::pthread_spin_trylock, lock); }

int pthread_rwlock_rdlock(Shared lock) noexcept { return acquire(::pthread_rwlock_tryrdlock, lock); }
int pthread_rwlock_wrlock(Shared lock) noexcept { return acquire(::pthread_rwlock_trywrlock, lock); }
int pthread_rwlock_timedrdlock(Shared lock, Time time) noexcept { return acquire(::pthread_rwlock_tryrdlock, lock, time); }
int pthread_rwlock_timedwrlock(Shared lock, Time time) noexcept { return acquire(::pthread_rwlock_trywrlock, lock, time); }
int pthread_rwlock_clockrdlock(Shared lock, clockid_t, Time time) noexcept { return pthread_rwlock_timedrdlock(lock, time); }
int pthread_rwlock_clockwrlock(Shared lock, clockid_t, Time time) noexcept { return pthread_rwlock_timedwrlock(lock, time); }

int sem_wait(sem_t* semaphore) { return decrement(semaphore, nullptr); }
int sem_timedwait(sem_t* semaphore, Time time) { return decrement(semaphore, time); }
int sem_clockwait(sem_t* semaphore, clockid_t, Time time) { return decrement(semaphore, time); }

int pthread_cond_wait(pthread_cond_t* on, Mutex lock) { return sleepers.wait(on, lock, nullptr); }
int pthread_cond_timedwait(pthread_cond_t* on, Mutex lock, Time time) { return sleepers.wait(on, lock, time); }
int pthread_cond_clockwait(pthread_cond_t* on, Mutex lock, clockid_t, Time time) { return sleepers.wait(on, lock, time); }
int pthread_cond_signal(pthread_cond_t* on) noexcept { return sleepers.wake(on, 1); }
int pthread_cond_broadcast(pthread_cond_t* on) noexcept { return sleepers.wake(on, INT32_MAX); }

int mtx_lock(mtx_t* lock) { return inC11(pthread_mutex_lock(inPosix(lock))); }
int mtx_timedlock(mtx_t* lock, Time time) { return inC11(pthread_mutex_timedlock(inPosix(lock), time)); }
int mtx_trylock(mtx_t* lock) { return inC11(::pthread_mutex_trylock(inPosix(lock))); }
int mtx_unlock(mtx_t* lock) { return inC11(::pthread_mutex_unlock(inPosix(lock))); }
int cnd_wait(cnd_t* on, mtx_t* lock) { return inC11(sleepers.wait(on, inPosix(lock), nullptr)); }
int cnd_timedwait(cnd_t* on, mtx_t* lock, Time time) { return inC11(sleepers.wait(on, inPosix(lock), time)); }
int cnd_signal(cnd_t* on) { return sleepers.wake(on, 1); }
int cnd_broadcast(cnd_t* on) { return sleepers.wake(on, INT32_MAX); }
void call_once(::once_flag* flag, void (*body)()) { ::pthread_once(reinterpret_cast<pthread_once_t*>(flag), body); }

int nanosleep(Time duration, timespec*) { return waitUntil([] { return false; }, Deadline::after(duration)) ? -1 : 0; }
int thrd_sleep(Time duration, timespec* left) { return nanosleep(duration, left); }
// clang-format on
// NOLINTEND(readability-named-parameter)

int sched_yield() noexcept {
    pass();
    return 0;
}

void thrd_yield() { pass(); }

struct Barrier {
    unsigned size;
    std::atomic<unsigned> arrivals;
};

int pthread_barrier_init(pthread_barrier_t* barrier, const pthread_barrierattr_t* /*attributes*/,
                         unsigned size) noexcept {
    if (size == 0) return EINVAL;
    new (barrier) Barrier{size, 0};
    return 0;
}

int pthread_barrier_wait(pthread_barrier_t* barrier) noexcept {
    auto& [size, arrivals] = *reinterpret_cast<Barrier*>(barrier);
    // Alternate rounds use another address, or a quick thread's next round would count as this
    // one's.
    void* const round = reinterpret_cast<char*>(barrier) + arrivals / size % 2;
    __tsan_release(round);
    const unsigned before = arrivals++, full = (before / size + 1) * size;
    waitUntil([&, &now = arrivals] { return now >= full; });
    __tsan_acquire(round);
    return before + 1 == full ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

int pthread_barrier_destroy(pthread_barrier_t* /*barrier*/) noexcept {
    pass();  // The last round's threads have yet to leave it.
    return 0;
}

long syscall(long number, ...) noexcept {
    std::va_list list;
    va_start(list, number);
    std::array<long, 6> words{};
    for (long& word : words) word = va_arg(list, long);
    va_end(list);
    if (number != SYS_futex)
        return systemCall(number, words[0], words[1], words[2], words[3], words[4], words[5]);
    // NOLINTBEGIN(*-no-int-to-ptr)
    const auto* word = reinterpret_cast<const int*>(words[0]);
    const auto time = reinterpret_cast<Time>(words[3]);
    // NOLINTEND(*-no-int-to-ptr)
    const int action = static_cast<int>(words[1]) & FUTEX_CMD_MASK,
              value = static_cast<int>(words[2]);
    if (action == FUTEX_WAIT) return awaitFutex(word, value, Deadline::after(time));
    if (action == FUTEX_WAIT_BITSET) return awaitFutex(word, value, Deadline::at(time));
    ++futexWakes;
    return systemCall(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}
}

}  // namespace assay::runner::turns
