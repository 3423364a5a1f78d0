// The fork server: it relays requests to a worker and reports how the worker fared.

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <span>

#include "runner.hpp"

namespace assay::runner {

Setup setup;

void* uncountedMemory(std::size_t bytes) {
    void* memory = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return memory != MAP_FAILED ? memory : nullptr;
}

void* originalOf(const char* name) {
    std::array<char, 64> intercepted{};
    std::snprintf(intercepted.data(), intercepted.size(), "__interceptor_%s", name);
    void* function = ::dlsym(RTLD_DEFAULT, intercepted.data());
    return function != nullptr ? function : ::dlsym(RTLD_NEXT, name);
}

namespace {

constexpr std::size_t errorTail = 2048;

pid_t worker = 0;
bool workerIsClean = false;
sigset_t childSignal;

[[noreturn]] void giveUp(const char* action) {
    std::perror(action);
    ::_exit(1);
}

template <class Transfer, class Byte>
void transferAll(Transfer transfer, int descriptor, Byte* bytes, std::size_t size) {
    while (size > 0) {
        const ssize_t count = transfer(descriptor, bytes, size);
        if (count <= 0) ::_exit(0);  // The checker has finished.
        bytes += count;
        size -= count;
    }
}

template <class T>
std::vector<T> readArray(int descriptor) {
    const off_t size = ::lseek(descriptor, 0, SEEK_END);
    if (size < 0) giveUp("read the runner's set-up");
    std::vector<T> array(size / sizeof(T));
    if (::pread(descriptor, array.data(), array.size() * sizeof(T), 0) < 0) giveUp("pread");
    ::close(descriptor);
    return array;
}

int makeMemoryFile(int flags) {
    const int file = ::memfd_create("stream", 0);
    if (file < 0 || ::fcntl(file, F_SETFL, flags) != 0) giveUp("memfd_create");
    return file;
}

void dismissWorker() {
    if (worker == 0) return;
    ::kill(worker, SIGKILL);
    ::waitpid(worker, nullptr, 0);
    worker = 0;
}

void explainDeath(int status, Outcome& outcome) {
    const int code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    std::snprintf(outcome.detail.data(), outcome.detail.size(), "%d", code);
    outcome.ending = WIFSTOPPED(status)  ? Ending::Blocked
                     : WIFEXITED(status) ? Ending::Exited
                     : code == SIGSYS    ? Ending::Spawned
                     : code == SIGKILL   ? Ending::RunnerFault
                                         : Ending::Signal;
}

bool checkerSpeaksWithin(int milliseconds) {
    pollfd checker{STDIN_FILENO, POLLIN, 0};
    return ::poll(&checker, 1, milliseconds) > 0;
}

// Only the checker, from outside, can tell a timeout from a busy machine. It then sends a message.
int awaitWorker(int signalToEndWith) {
    constexpr timespec betweenLooks{0, 20'000'000};
    int status = 0;
    for (pid_t changed = 0; changed == 0;) {
        const bool isGivenUp =
            ::sigtimedwait(&childSignal, nullptr, &betweenLooks) < 0 && checkerSpeaksWithin(0);
        changed = ::waitpid(worker, &status, WUNTRACED | WNOHANG);
        if (changed == 0 && isGivenUp) {
            ::kill(worker, signalToEndWith);
            changed = ::waitpid(worker, &status, WUNTRACED);
        }
        if (changed < 0) giveUp("wait for the worker");
    }
    return status;
}

// Child processes may outlast the worker, and meet a fault after it has ended.
void addProcesses(bool isOver, int status, Outcome& outcome) {
    using processes::Then;
    const unsigned events = processes::takeEvents(isOver ? Then::EndAll : Then::GoOn);
    if (!outcome.finished && setup.exchange->outcome.finished) outcome = setup.exchange->outcome;
    outcome.events |= events & protocol::everyRefusal;
    if (outcome.finished) return;
    if (WIFEXITED(status)) outcome.reachedExit = true;  // It may have become another program.
    if (outcome.ending == Ending::RunnerFault && (events & protocol::SentKill) != 0)
        outcome.ending = Ending::Signal;
}

// A worker that has answered stops itself, so it can neither run nor write between calls.
Outcome makeCall(const Request& request) {
    const bool mayReuse = workerIsClean && !request.wantsNewWorker;
    if (request.isolation != protocol::Isolation::Continue && !mayReuse && worker != 0) {
        dismissWorker();
        processes::takeEvents(processes::Then::EndAll);
    }
    setup.exchange->outcome = {};
    if (worker != 0) {
        ::kill(worker, SIGCONT);
    } else {
        worker = ::fork();
    }
    if (worker == 0) {
        ::sigprocmask(SIG_UNBLOCK, &childSignal, nullptr);
        runWorker();
    }
    if (worker < 0) giveUp("start a worker");
    const int status = awaitWorker(request.threadLimit > 1 ? whereSignal : SIGKILL);
    Outcome outcome = setup.exchange->outcome;
    if (!outcome.finished) explainDeath(status, outcome);
    if (!WIFSTOPPED(status)) worker = 0;
    // A worker that was killed just as it answered has lost the state that the next call should
    // see.
    if (worker == 0 && outcome.ending == Ending::Returned) outcome.ending = Ending::RunnerFault;
    const bool isOver = !outcome.finished || worker == 0 ||
                        (setup.allowsProcesses && request.isolation == protocol::Isolation::Alone);
    if (isOver) dismissWorker();
    if (setup.allowsProcesses) addProcesses(isOver, status, outcome);
    workerIsClean = outcome.reusable;
    return outcome;
}

Outcome makeRun(Request run) {
    run.isolation = protocol::Isolation::Alone;
    run.wantsNewWorker = true;
    program::giveInput(run);
    Outcome outcome = makeCall(run);
    dismissWorker();
    program::collect(outcome);
    return outcome;
}

std::span<char> usedPart(std::span<char> buffer, std::size_t claimedSize) {
    return buffer.first(std::min(claimedSize, buffer.size()));
}

enum class Part { Head, Tail };

// Reads part of what the worker printed, and empties the stream.
std::string_view takeStream(int file, Part part, std::span<char> buffer, unsigned& events) {
    const std::size_t size = ::lseek(file, 0, SEEK_END);
    if (size == 0) return {};
    const std::size_t wanted = std::min(size, buffer.size());
    const off_t from = part == Part::Head ? 0 : static_cast<off_t>(size - wanted);
    const ssize_t count = ::pread(file, buffer.data(), wanted, from);
    rlimit limit{};
    ::getrlimit(RLIMIT_FSIZE, &limit);
    if (size >= limit.rlim_cur) events |= protocol::FloodedOutput;
    if (::ftruncate(file, 0) != 0) giveUp("ftruncate");
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

void answer(const Request& request, wire::Writer& reply) {
    static std::array<char, protocol::printedLimit> output;
    static std::array<char, errorTail> errors;
    Exchange& exchange = *setup.exchange;
    exchange.batchRepliesSize = 0;
    Outcome outcome = program::isRun(request) ? makeRun(request) : makeCall(request);
    const std::span<char> value = batch::isBatch(request)
                                      ? usedPart(exchange.batchReplies, exchange.batchRepliesSize)
                                      : usedPart(exchange.value, outcome.valueSize);
    const ReplyTexts texts{{value.data(), value.size()},
                           takeStream(setup.output, Part::Head, output, outcome.events),
                           takeStream(setup.errors, Part::Tail, errors, outcome.events)};
    if (::lseek(setup.input, 0, SEEK_CUR) != 0) {
        outcome.events |= protocol::ReadInput;
        workerIsClean = false;
        ::lseek(setup.input, 0, SEEK_SET);
    }
    writeReply(request, outcome, texts, reply);
    // The next check's worker is not to find this one's values.
    std::ranges::fill(value, 0);
}

void send(wire::Writer& message) {
    const std::uint32_t size = message.bytes.size() - sizeof size;
    std::memcpy(message.bytes.data(), &size, sizeof size);
    transferAll(::write, STDOUT_FILENO, message.bytes.data(), message.bytes.size());
    message.bytes.resize(sizeof size);
}

[[noreturn]] void serve() {
    wire::Writer message;
    // Workers inherit this heap, so it must not depend on what earlier calls returned.
    message.bytes.reserve(protocol::messageLimit);
    message.bytes.resize(sizeof(std::uint32_t));
    ::sigemptyset(&childSignal);
    ::sigaddset(&childSignal, SIGCHLD);
    ::sigprocmask(SIG_BLOCK, &childSignal, nullptr);
    for (Exchange& exchange = *setup.exchange;;) {
        send(message);
        // A read that waited would be woken in vain when the checker takes the reply.
        checkerSpeaksWithin(-1);
        std::uint32_t size = 0;
        transferAll(::read, STDIN_FILENO, reinterpret_cast<char*>(&size), sizeof size);
        if (size == 0) ::_exit(0);  // The checker gave up on the last call.
        if (size > exchange.request.size()) giveUp("the request is too large");
        transferAll(::read, STDIN_FILENO, exchange.request.data(), size);
        exchange.requestSize = size;
        answer(parseRequest({exchange.request.data(), size}), message);
        std::fill_n(exchange.request.begin(), size, 0);
    }
}

}  // namespace
}  // namespace assay::runner

// Usage: runner LIBRARY FUNCTION-TABLE STAND-INS reuse|fork|tree, with the worker's filters on
// descriptors 3 and 4. It is hidden, so that it cannot be taken for the main of a program that has
// none. NOLINTNEXTLINE(bugprone-exception-escape): the checker reports it
[[gnu::visibility("hidden")]] int main(int count, char** arguments) {
    using namespace assay::runner;
    if (count != 5) giveUp("wrong arguments");
    ::prctl(PR_SET_DUMPABLE, 0);  // Keeps the worker out of this process's memory.
    setup.library = arguments[1];
    setup.workerFilters = {readArray<char>(3), readArray<char>(4)};
    setup.ownFunctions = readArray<std::uintptr_t>(::open(arguments[2], O_RDONLY));
    if (::access(arguments[3], F_OK) == 0) setup.standIns = arguments[3];
    setup.mayReuseWorker = std::string_view(arguments[4]) == "reuse";
    setup.allowsProcesses = std::string_view(arguments[4]) == "tree";
    void* shared = ::mmap(nullptr, sizeof(Exchange), PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (shared == MAP_FAILED) giveUp("mmap");
    setup.exchange = static_cast<Exchange*>(shared);
    setup.output = makeMemoryFile(O_APPEND);
    setup.errors = makeMemoryFile(O_APPEND);
    // One blank line, so that the file's position shows whether anyone read it.
    setup.input = makeMemoryFile(O_APPEND);
    if (::write(setup.input, "\n", 1) != 1) giveUp("write");
    ::lseek(setup.input, 0, SEEK_SET);
    opening::install();
    meter::install();
    batch::install();
    serve();
}
