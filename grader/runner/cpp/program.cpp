// Runs a whole program. Its worker is used once, and ends through the C library's own exit, so
// that destructors run and streams are flushed just as they would be at home.

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>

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

template <class Visit>
std::string_view readRun(const Request& run, Visit visitArgument) {
    wire::Reader reader(run.arguments);
    outputLimit = reader.natural();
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

}  // namespace

bool isRun(const Request& request) { return request.function == protocol::programFunction; }

void giveInput(const Request& run) {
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

void begin(const Request& run) {
    running = true;
    words = {::strdup("program")};
    const std::string_view input = readRun(
        run, [](std::string_view word) { words.push_back(::strndup(word.data(), word.size())); });
    endsLine = input.empty() || input.ends_with('\n');
    words.push_back(nullptr);
    words.shrink_to_fit();
    const rlimit files{outputLimit, outputLimit};
    ::setrlimit(RLIMIT_FSIZE, &files);
    std::atexit(noteExit);  // Before the program's own, so it runs after them.
}

bool isRunning() { return running; }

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
    meter::stop();
    meter::addThreads();
    noteEndOfInput();
    setup.exchange->outcome.reachedExit = true;
}

void runMain(void* entry) {
    // What a `void main` leaves in the register may differ from run to run.
    const bool hasStatus = std::getenv("ASSAY_VOID_MAIN") == nullptr;
    meter::start();
    const int status = reinterpret_cast<int (*)(int, char**, char**)>(entry)(
        static_cast<int>(words.size()) - 1, words.data(), environ);
    std::exit(hasStatus ? status : 0);
}

extern "C" {

int assaySystem(const char* command) {
    if (command != nullptr && !isConsoleChore(command)) stopCall(Ending::Spawned);
    return 0;
}

// Such a loop would take seconds to spend its steps.
int assayScanned(int result) {
    if (result == EOF && running && ++scansPastEnd > mostScansPastEnd) stopCall(Ending::Blocked);
    return result;
}
}

}  // namespace assay::runner::program
