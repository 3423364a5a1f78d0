#include "turns.hpp"

#include <dlfcn.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <utility>

#include "runner.hpp"

namespace assay::runner::turns {
namespace {

constexpr std::int64_t stepsInTurn = 2000;
constexpr std::int64_t nanosecondsInSecond = 1'000'000'000, nanosecondsInTurn = 50'000;
constexpr std::int64_t napNanoseconds = 20'000'000;
// A thread that keeps its turn for so many naps is waiting in a way that waits.cpp does not know.
constexpr int mostNaps = 25;

struct Seat {
    std::atomic<bool> isTaken;
    std::atomic<int> hasTurn;
    std::atomic<pthread_t> thread;
    void* (*body)(void*);
    void* argument;
};

std::array<Seat, 1024> seats;
std::atomic<std::size_t> seatsUsed = 0;
thread_local Seat* ownSeat = nullptr;
std::atomic<std::int64_t> turnsTaken = 0, signsOfLife = 0;
std::atomic<bool> allRunFreely = false;

std::int64_t nanosecondsOf(const timespec& time) {
    constexpr std::int64_t longest = INT64_MAX / nanosecondsInSecond / 2;
    return std::min<std::int64_t>(time.tv_sec, longest) * nanosecondsInSecond + time.tv_nsec;
}

std::int64_t nowOn(clockid_t clock) {
    timespec time{};
    ::clock_gettime(clock, &time);
    return nanosecondsOf(time);
}

// Returns whether all of the time passed.
bool napWhileZero(std::atomic<int>& word, std::int64_t nanoseconds) {
    const timespec time{0, nanoseconds};
    return systemCall(SYS_futex, reinterpret_cast<long>(&word), FUTEX_WAIT_PRIVATE, 0,
                      reinterpret_cast<long>(&time)) != 0 &&
           errno == ETIMEDOUT;
}

void awaitTurn() {
    std::int64_t seen = signsOfLife;
    for (int naps = 0; ownSeat->hasTurn == 0 && !allRunFreely;) {
        if (!napWhileZero(ownSeat->hasTurn, napNanoseconds)) continue;
        naps = std::exchange(seen, signsOfLife) == signsOfLife ? naps + 1 : 0;
        if (naps == mostNaps) allRunFreely = true;
    }
}

void handOver() {
    ++signsOfLife;
    ownSeat->hasTurn = 0;
    const std::size_t own = ownSeat - seats.data(), count = seatsUsed;
    for (std::size_t ahead = 1; ahead <= count; ++ahead) {
        Seat& next = seats[(own + ahead) % count];
        if (!next.isTaken) continue;
        next.hasTurn = 1;
        if (&next != ownSeat)
            systemCall(SYS_futex, reinterpret_cast<long>(&next.hasTurn), FUTEX_WAKE_PRIVATE, 1);
        return;
    }
}

Seat& takeSeat() {
    for (std::size_t at = 0; at < seats.size(); ++at) {
        if (seats[at].isTaken.exchange(true)) continue;
        if (at >= seatsUsed) seatsUsed = at + 1;
        seats[at].hasTurn = 0;
        return seats[at];
    }
    stopCall(Ending::TooManyThreads);
}

void sitAt(Seat& seat) {
    ownSeat = &seat;
    assayCounts.stepsInTurn = stepsInTurn;
    assayCounts.deal(assayCounts.stepsLeft());
}

void* runInTurns(void* seat) {
    // A destructor, as pthread_exit unwinds through here.
    struct Leave {
        ~Leave() {
            ownSeat->thread = 0;
            ownSeat->isTaken = false;
            handOver();
            ownSeat = nullptr;
        }
    } const leave;
    sitAt(*static_cast<Seat*>(seat));
    awaitTurn();
    return ownSeat->body(ownSeat->argument);
}

}  // namespace

long systemCall(long number, long first, long second, long third, long fourth, long fifth,
                long sixth) {
    static std::atomic<long (*)(long, ...)> original = nullptr;
    if (original == nullptr)
        original = reinterpret_cast<long (*)(long, ...)>(::dlsym(RTLD_NEXT, "syscall"));
    return original.load()(number, first, second, third, fourth, fifth, sixth);
}

Deadline Deadline::at(const timespec* time) {
    if (time == nullptr) return {};
    // No machine has been up for thirty years, so the size tells which clock is meant.
    const clockid_t clock = time->tv_sec > nanosecondsInSecond ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    const std::int64_t left = std::max<std::int64_t>(nanosecondsOf(*time) - nowOn(clock), 0);
    const timespec duration{left / nanosecondsInSecond, left % nanosecondsInSecond};
    Deadline deadline = after(&duration);
    // Some time has passed since the caller read the clock, and it must not count.
    constexpr std::int64_t millisecond = 1'000'000;
    deadline.turn_ = turnsTaken + (left / millisecond + 1) * millisecond / nanosecondsInTurn;
    return deadline;
}

Deadline Deadline::after(const timespec* duration) {
    Deadline deadline;
    if (duration == nullptr) return deadline;
    deadline.turn_ = turnsTaken + 1 + nanosecondsOf(*duration) / nanosecondsInTurn;
    deadline.nanoseconds_ = nowOn(CLOCK_MONOTONIC) + nanosecondsOf(*duration);
    return deadline;
}

bool Deadline::hasPassed() const {
    if (turnsTaken < turn_) return false;
    std::atomic<int> zero = 0;
    for (std::int64_t left = 0; (left = nanoseconds_ - nowOn(CLOCK_MONOTONIC)) > 0; ++signsOfLife)
        napWhileZero(zero, std::min(left, napNanoseconds));
    return true;
}

void pass() {
    const int error = errno;
    ++turnsTaken;
    if (ownSeat == nullptr || allRunFreely) {
        systemCall(SYS_sched_yield);
    } else {
        handOver();
        awaitTurn();
    }
    errno = error;
}

int create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*),
           void* argument) {
    if (seatsUsed == 0) {
        sitAt(takeSeat());
        ownSeat->hasTurn = 1;
    }
    Seat& seat = takeSeat();
    seat.body = body;
    seat.argument = argument;
    const int error = reinterpret_cast<decltype(&create)>(originalOf("pthread_create"))(
        thread, attributes, runInTurns, &seat);
    if (error == 0) seat.thread = *thread;
    if (error != 0) seat.isTaken = false;
    return error;
}

int join(pthread_t thread, void** result) {
    const auto isRunning = [&](const Seat& seat) { return seat.isTaken && seat.thread == thread; };
    if (thread != ::pthread_self())
        waitUntil(
            [&] { return std::none_of(seats.begin(), seats.begin() + seatsUsed, isRunning); });
    return reinterpret_cast<decltype(&join)>(originalOf("pthread_join"))(thread, result);
}

void endTurn() { pass(); }

}  // namespace assay::runner::turns
