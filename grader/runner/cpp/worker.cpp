// The worker: the only process in which student code runs.

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio_ext.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>

#include "runner.hpp"

namespace assay::runner {

Request currentCall;

namespace {

// Stands for the worker's process id in the filter; see sandbox/jail/syscall_filter.cpp.
constexpr std::uint32_t ownProcessPlaceholder = 0x7ffffff1;

constexpr std::int64_t abandonedHeapLimit = 16 << 20;

void loadFilter(std::vector<char>& filter) {
    auto* instructions = reinterpret_cast<sock_filter*>(filter.data());
    const sock_fprog program{static_cast<unsigned short>(filter.size() / sizeof(sock_filter)),
                             instructions};
    for (sock_filter* next = instructions; next != instructions + program.len; ++next) {
        if (next->k == ownProcessPlaceholder) next->k = ::getpid();
    }
    if (program.len > 0 && ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
        stopCall(Ending::RunnerFault, "the worker's system call filter was refused");
    }
}

void lockDown() {
    ::prctl(PR_SET_DUMPABLE, 1);  // The uid layer's broker reads paths from this process's memory.
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::dup2(setup.input, STDIN_FILENO);
    ::dup2(setup.output, STDOUT_FILENO);
    ::dup2(setup.errors, STDERR_FILENO);
    for (const int original : {setup.input, setup.output, setup.errors}) ::close(original);
    for (std::vector<char>& filter : setup.workerFilters) loadFilter(filter);
}

[[noreturn]] void explainLoadFailure(const std::string& error) {
    const std::string marker = "undefined symbol: ";
    const std::size_t at = error.find(marker);
    if (at == std::string::npos) stopCall(Ending::RunnerFault, error);
    const std::string symbol = error.substr(at + marker.size());
    stopCall(Ending::Missing, symbol.substr(0, symbol.find(", version")));
}

template <class Load>
void measureLoading(Outcome& outcome, Load load) {
    outcome.events |= protocol::WhileLoading;
    entryPoints::expectLoading();
    meter::start();
    load();
    meter::stop();
    outcome.events &= ~protocol::WhileLoading;
    outcome.loadSteps = meter::steps();
    outcome.bytesLoaded = outcome.bytes - outcome.bytesCleared;
    for (std::size_t at = 0; at < std::min(outcome.recursionCount, outcome.recursion.size()); ++at)
        outcome.loadForks = std::max(outcome.loadForks, outcome.recursion[at].forks);
}

void callBound(void* library) {
    const Entry entry = entryPoints::find(library);
    if (program::isRunning()) program::runMain(reinterpret_cast<void*>(entry));
    if (currentCall.isolation == protocol::Isolation::Alone) {
        // Left uncaught, an exception keeps the stack that shows where it was thrown.
        entry(currentCall.arguments.data(), currentCall.arguments.size());
        return;
    }
    try {
        entry(currentCall.arguments.data(), currentCall.arguments.size());
    } catch (...) {
        recordException();
    }
}

// Flushes and resets the standard streams. False if they are beyond resetting.
bool resetStreams(Outcome& outcome) {
    static const std::streambuf* const original = std::cout.rdbuf();
    const bool usual = std::cout.rdbuf() == original;
    if (!usual) std::cout.flush();
    std::fflush(stdout);
    ::__fpurge(stdout);
    std::clearerr(stdout);
    std::cout.clear();
    std::cerr.clear();
    const bool closed = ::fcntl(STDOUT_FILENO, F_GETFD) < 0;
    if (closed) outcome.events |= protocol::ClosedOutput;
    return usual && !closed && std::cout.flags() == (std::ios::dec | std::ios::skipws) &&
           std::cout.precision() == 6 && std::cout.fill() == ' ' && std::cout.width() == 0;
}

Request receiveRequest() {
    return batch::begin(
        parseRequest({setup.exchange->request.data(), setup.exchange->requestSize}));
}

void takeRequest(const Request& next) {
    currentCall = next;
    meter::setLimits(currentCall);
    resetClock(currentCall.sleepLimitMilliseconds);
    threads::setLimit(currentCall.threadLimit);
}

}  // namespace

void runWorker() {
    Outcome& outcome = setup.exchange->outcome;
    static std::array<char, BUFSIZ> outputBuffer, inputBuffer;
    std::setvbuf(stdout, outputBuffer.data(), _IOFBF, outputBuffer.size());
    std::setvbuf(stdin, inputBuffer.data(), _IOFBF, inputBuffer.size());
    catchFaults();
    processes::beginWorker();
    refusals::watch();
    takeRequest(receiveRequest());
    if (program::isRun(currentCall)) program::begin(currentCall);
    lockDown();
    resetStreams(outcome);

    if (setup.standIns != nullptr) missing::loadStandIns();
    void* library = nullptr;
    measureLoading(outcome, [&] { library = ::dlopen(setup.library, RTLD_NOW); });
    if (library == nullptr) explainLoadFailure(::dlerror());

    const pid_t self = ::getpid();
    bool reusable = globals::canBeReset();
    for (std::int64_t abandonedHeap = 0;;) {
        const std::int64_t heapBefore = meter::liveHeap();
        if (!currentCall.function.empty()) callBound(library);
        if (processes::isChild()) ::_exit(0);
        // What a thread holds that may still be running is a matter of timing, and not a leak.
        // ThreadSanitizer's own blocks would read as one, and the first run has judged leaks.
        const bool judgesLeaks = threads::areAllJoined() && races::prepare == nullptr;
        outcome.keptHeap = judgesLeaks ? meter::liveHeap() - heapBefore : 0;
        reusable = resetStreams(outcome) && reusable && !currentCall.tracesLeaks &&
                   !threads::wereStarted() && !opening::leftTraces() &&
                   abandonedHeap + meter::liveHeap() < abandonedHeapLimit;
        claimOutcome();
        if (currentCall.tracesLeaks) leaks::report();
        outcome.reusable = reusable;
        const std::optional<Request> next = batch::advance(currentCall, outcome);
        if (!next) {
            outcome.finished = true;
            ::kill(self, SIGSTOP);
        }

        takeRequest(next ? *next : receiveRequest());
        releaseOutcome();
        if (currentCall.isolation == protocol::Isolation::Continue) continue;
        abandonedHeap += std::max<std::int64_t>(meter::liveHeap(), 0);
        std::srand(1);
        measureLoading(outcome, globals::reset);
    }
}

}  // namespace assay::runner
