// Runs a whole program. Its worker is used once, and ends through the C library's own exit, so
// that destructors run and streams are flushed just as they would be at home.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <utility>

#include "assay/wire.hpp"
#include "runner.hpp"

namespace assay::runner::program {
namespace {

// Far more than a right program makes, which may fill an array and ignore failures.
constexpr std::uint64_t mostScansPastEnd = 3'000'000;

bool running = false;
bool endsLine = false;
std::size_t outputLimit = 0;
std::vector<char*> words;
std::uint64_t scansPastEnd = 0;
protocol::Feeding feeding{};
std::int64_t heldAtStart = 0;
const void* mainsCaller = nullptr;  // while main runs

template <class Visit>
std::string_view readRun(const Request& run, Visit visitArgument) {
    wire::Reader reader(run.arguments);
    outputLimit = reader.natural();
    feeding = static_cast<protocol::Feeding>(reader.natural());
    for (std::size_t left = reader.count(); left > 0; --left) visitArgument(reader.text());
    return reader.text();
}

void replaceInput(std::string_view text) {
    if (::ftruncate(setup.input, 0) != 0 ||
        ::write(setup.input, text.data(), text.size()) != std::ssize(text)) {
        std::perror("write a program's input");
        ::_exit(1);
    }
    ::lseek(setup.input, 0, SEEK_SET);
}

std::size_t sizeOf(int file) { return ::lseek(file, 0, SEEK_END); }

// The numbers are short enough to need no heap, which later workers would inherit.
void putInteger(Outcome& outcome, std::int64_t number) {
    wire::Writer writer;
    writer.integer(number);
    outcome.valueSize +=
        writer.bytes.copy(setup.exchange->value.data() + outcome.valueSize, writer.bytes.size());
}

void putStream(Outcome& outcome, int file, std::size_t limit) {
    const auto size = static_cast<ssize_t>(std::min(sizeOf(file), limit));
    putInteger(outcome, size);
    if (::pread(file, setup.exchange->value.data() + outcome.valueSize, size, 0) != size)
        outcome.ending = Ending::RunnerFault;
    outcome.valueSize += size;
}

// A missing name is shown even for a hidden case, so it must not be text of the program's choice.
bool hasStandIn(const Outcome& outcome) {
    const int file = setup.standIns != nullptr ? ::open(setup.standIns, O_RDONLY) : -1;
    if (file < 0) return false;
    const std::size_t size = sizeOf(file);
    void* bytes = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    ::close(file);
    if (bytes == MAP_FAILED) return false;
    const std::size_t length = ::strnlen(outcome.detail.data(), outcome.detail.size() - 1);
    const bool found = ::memmem(bytes, size, outcome.detail.data(), length + 1) != nullptr;
    ::munmap(bytes, size);
    return found;
}

bool isConsoleChore(const char* command) {
    const std::string_view text = command;
    const std::size_t start = std::min(text.find_first_not_of(" @"), text.size());
    const std::string_view name = text.substr(start, text.find_first_of(" >", start) - start);
    for (const std::string_view chore : {"pause", "cls", "clear", "color", "title", "chcp"}) {
        if (name.size() == chore.size() &&
            ::strncasecmp(name.data(), chore.data(), name.size()) == 0)
            return true;
    }
    return false;
}

int valuesIn(std::string_view pattern) {
    int count = 0;
    for (std::size_t at = 0; (at = pattern.find('%', at)) < pattern.size() - 1; ++at) {
        const bool isSkipped = pattern[at + 1] == '*';
        at = pattern.find_first_not_of("*0123456789hlLjztm", at + 1);
        if (at == std::string_view::npos) break;
        if (!isSkipped && pattern[at] != '%' && pattern[at] != 'n') ++count;
        if (pattern[at] == '[') at = std::min(pattern.find(']', at + 2), pattern.size() - 1);
    }
    return count;
}

void noteShortScan(int result, const char* pattern, const void* caller) {
    ProgramNotes& notes = setup.exchange->program;
    const int wanted = notes.valuesWanted == 0 && pattern[0] != '\0' ? valuesIn(pattern) : 0;
    if (std::max(result, 0) >= wanted) return;
    notes.valuesWanted = wanted;
    notes.valuesScanned = std::max(result, 0);
    notes.scanFrame = reinterpret_cast<std::uintptr_t>(caller) - 1 - entryPoints::submissionBase();
    std::string_view(pattern).copy(notes.scanFormat.data(), notes.scanFormat.size());
    const std::string_view buffered(stdin->_IO_read_ptr, stdin->_IO_read_end - stdin->_IO_read_ptr);
    buffered.substr(0, buffered.find('\n', 1)).copy(notes.unread.data(), notes.unread.size());
}

// A thread that still runs holds what it happens to, and ThreadSanitizer has blocks of its own.
void noteLeak() {
    if (!threads::areAllJoined() || races::prepare != nullptr || meter::liveHeap() <= 0) return;
    const std::int64_t held =
        programHeap::bytesHeld(static_cast<void*>(words.data()), mainsCaller) - heldAtStart;
    setup.exchange->outcome.keptHeap = meter::liveHeap() - held;
    if (currentCall.tracesLeaks) leaks::report();
}

// What lies past the end of an array is then zero too, as in a process that has just begun.
[[gnu::noinline]] void clearStack() {
    std::array<char, std::size_t{128} << 10> below;
    ::explicit_bzero(below.data(), below.size());
}

}  // namespace

bool isRun(const Request& request) { return request.function == protocol::programFunction; }

void giveInput(const Request& run) {
    std::memset(&setup.exchange->program, 0, offsetof(ProgramNotes, waits));
    replaceInput(readRun(run, [](std::string_view) {}));
}

void collect(Outcome& outcome) {
    replaceInput("\n");
    outcome.valueSize = 0;
    if (outcome.ending == Ending::Missing && !hasStandIn(outcome)) outcome.ending = Ending::Garbled;
    if (outcome.ending == Ending::Returned) outcome.ending = Ending::Garbled;
    if (outcome.ending != Ending::Exited || outcome.finished || !outcome.reachedExit) return;
    if (sizeOf(setup.output) >= outputLimit) {
        outcome.ending = Ending::HugeValue;
        return;
    }
    outcome.ending = Ending::Returned;
    putStream(outcome, setup.output, protocol::programOutputLimit);
    putStream(outcome, setup.errors, protocol::programErrorsLimit);
    putInteger(outcome, std::strtol(outcome.detail.data(), nullptr, 10));
}

void writeNotes(wire::Writer& reply) {
    ProgramNotes& notes = setup.exchange->program;
    const std::size_t count = std::min(notes.waitCount, notes.waits.size());
    reply.natural(count);
    for (std::size_t index = 0; index < count; ++index) {
        for (const std::uint64_t offset : std::exchange(notes.waits[index], {}))
            reply.natural(offset);
    }
    for (const std::uint64_t number : {notes.valuesWanted, notes.valuesScanned, notes.scanFrame})
        reply.natural(number);
    reply.text(
        {notes.scanFormat.data(), ::strnlen(notes.scanFormat.data(), notes.scanFormat.size())});
    reply.text({notes.unread.data(), ::strnlen(notes.unread.data(), notes.unread.size())});
}

void begin(const Request& run) {
    running = true;
    const char* name = std::getenv("ASSAY_PROGRAM_NAME");
    words = {::strdup(name != nullptr ? name : "program")};
    const std::string_view input = readRun(
        run, [](std::string_view word) { words.push_back(::strndup(word.data(), word.size())); });
    endsLine = input.empty() || input.ends_with('\n');
    words.push_back(nullptr);
    words.shrink_to_fit();
    const rlimit files{outputLimit, outputLimit};
    ::setrlimit(RLIMIT_FSIZE, &files);
    if (feeding == protocol::Feeding::AsTyped) typing::begin(input);
    std::atexit(noteExit);  // Before the program's own, so it runs after them.
}

bool isRunning() { return running; }

void noteStart() {
    if (races::prepare == nullptr)
        heldAtStart = programHeap::bytesHeld(static_cast<void*>(words.data()), nullptr);
    if (currentCall.tracesLeaks) leaks::startTracing();
}

void stopIfOutputIsFull() {
    if (running && sizeOf(STDOUT_FILENO) >= outputLimit) stopCall(Ending::HugeValue);
}

void noteEndOfInput() {
    // Reading the last number of an input with no final newline also meets the end.
    const bool metEnd = endsLine && ::feof_unlocked(stdin) != 0;
    if (running && (metEnd || scansPastEnd > 0 || (std::cin.eof() && std::cin.fail())))
        setup.exchange->outcome.events |= protocol::ReachedEndOfInput;
}

void noteExit() {
    if (processes::isChild()) return processes::leaveInputAlone();
    meter::stop();
    meter::addThreads();
    noteEndOfInput();
    noteLeak();
    setup.exchange->outcome.reachedExit = true;
}

void runMain(void* entry) {
    // What a `void main` leaves in the register may differ from run to run.
    const bool hasStatus = std::getenv("ASSAY_VOID_MAIN") == nullptr;
    if (std::getenv("ASSAY_CLEAR_STACK") != nullptr) clearStack();
    mainsCaller = __builtin_frame_address(0);
    meter::start();
    const int status = reinterpret_cast<int (*)(int, char**, char**)>(entry)(
        static_cast<int>(words.size()) - 1, words.data(), environ);
    mainsCaller = nullptr;
    std::exit(hasStatus ? status : 0);
}

extern "C" {

int assaySystem(const char* command) {
    if (command == nullptr) return setup.allowsProcesses ? 1 : 0;
    if (isConsoleChore(command)) return 0;
    if (!setup.allowsProcesses) stopCall(Ending::Spawned);
    return std::system(command);  // NOLINT(*-command-processor): the answer's own call
}

// Stops a loop that keeps scanning at the end of input; its step budget would last for seconds.
int assayScanned(int result, const char* pattern, const void* caller) {
    if (running) noteShortScan(result, pattern, caller);
    if (result == EOF && running && ++scansPastEnd > mostScansPastEnd) stopCall(Ending::Blocked);
    return result;
}
}

}  // namespace assay::runner::program
