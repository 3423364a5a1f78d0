// A made-up clock and random device, so that a submission behaves the same in every run.
// The linker sends the submission's calls here; see wrappedFunctions in
// toolchain/cpp/runner_policy.cpp.

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <ctime>

#include "runner.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the toolchain fixes these names
namespace assay::runner {
namespace {

constexpr std::uint64_t second = 1'000'000'000;
constexpr std::uint64_t midnight = 1'767'225'600 * second;

std::uint64_t slept = 0, sleepLimit = 0;
std::atomic<std::uint32_t> entropy = 0;

std::uint64_t elapsed() { return meter::steps() + slept; }

std::uint64_t realTime(clockid_t clock) {
    timespec time{};
    ::clock_gettime(clock, &time);
    return time.tv_sec * second + time.tv_nsec;
}

std::uint64_t timeOfDay() { return isTimeReal() ? realTime(CLOCK_REALTIME) : midnight + elapsed(); }

int sleepFor(std::uint64_t seconds, std::uint64_t nanoseconds) {
    if (isTimeReal()) {
        const timespec time{static_cast<std::time_t>(seconds + nanoseconds / second),
                            static_cast<long>(nanoseconds % second)};
        return ::nanosleep(&time, nullptr);
    }
    setup.exchange->outcome.events |= protocol::Paused;
    if (seconds > sleepLimit / second) stopCall(Ending::Slept);
    slept += seconds * second + nanoseconds;
    if (slept > sleepLimit) stopCall(Ending::Slept);
    return 0;
}

}  // namespace

void resetClock(std::uint64_t sleepLimitMilliseconds) {
    slept = 0;
    entropy = 0;
    sleepLimit = sleepLimitMilliseconds * 1'000'000;
}

extern "C" {

int __wrap_sleep(unsigned seconds) { return sleepFor(seconds, 0); }

int __wrap_usleep(unsigned microseconds) { return sleepFor(0, microseconds * 1000ULL); }

int __wrap_nanosleep(const timespec* time, timespec* /*left*/) {
    return sleepFor(time->tv_sec, time->tv_nsec);
}

std::clock_t __wrap_clock() {
    return isTimeReal() ? std::clock() : static_cast<std::clock_t>(elapsed() / 1000);
}

int __wrap_clock_gettime(clockid_t clock, timespec* time) {
    if (isTimeReal()) return ::clock_gettime(clock, time);
    time->tv_sec = static_cast<std::time_t>((midnight + elapsed()) / second);
    time->tv_nsec = static_cast<long>(elapsed() % second);
    return 0;
}

int __wrap_gettimeofday(timeval* time, void* /*zone*/) {
    timespec now{};
    __wrap_clock_gettime(CLOCK_REALTIME, &now);
    *time = {now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

std::time_t __wrap_time(std::time_t* result) {
    const auto now = static_cast<std::time_t>(timeOfDay() / second);
    if (result != nullptr) *result = now;
    return now;
}

// std::chrono::system_clock::now and steady_clock::now
std::uint64_t __wrap__ZNSt6chrono3_V212system_clock3nowEv() { return timeOfDay(); }
std::uint64_t __wrap__ZNSt6chrono3_V212steady_clock3nowEv() {
    return isTimeReal() ? realTime(CLOCK_MONOTONIC) : elapsed();
}

// std::random_device::operator()
std::uint32_t __wrap__ZNSt13random_device9_M_getvalEv() { return ++entropy * 0x9e3779b9; }
}

}  // namespace assay::runner
// NOLINTEND(bugprone-reserved-identifier)
