#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

/// What a checker and a runner say to each other. Each message is a little-endian 32-bit length
/// and then wire values. A runner first sends an empty message, before any student code has run.
///
/// Request: isolation, function, arguments, the limits on steps, heap bytes, depth and
/// milliseconds of sleep, whether to list hot spots, the limit on threads, whether to use a new
/// process where that is cheap, the hash of the signature, whether to trace leaks (a runner may
/// ignore these three), the variant, and the place and count of a trap. An empty function name only
/// loads the student's code.
///
/// An empty message during a call asks the C++ runner to end it, and to reply with what it knows.
///
/// Reply: the fields of `Reply` in calls/reply.hpp, in order. It may end before `waits`, or
/// before `shortScan`.
namespace assay::protocol {

constexpr std::size_t valueLimit = std::size_t{16} << 20;
constexpr std::size_t printedLimit = std::size_t{64} << 10;
constexpr std::size_t hotSpotLimit = 4096;
constexpr std::size_t messageLimit = valueLimit + 4 * printedLimit;

/// A call of this runs the student's `main`. Its arguments are a limit on standard output, a
/// `Feeding` and a `program_run::Input`, whose files are in place already. Its value is a
/// `program_run::Output`. A program that reaches the limit ends as `HugeValue`.
constexpr const char* programFunction = "assay_program";
constexpr std::size_t programOutputLimit = std::size_t{15} << 20;
constexpr std::size_t programErrorsLimit = std::size_t{512} << 10;

/// How a program gets its standard input. As typed, each read gives a word or at most a line, and
/// the reply lists the program's waits.
enum class Feeding { AtOnce, AsTyped };
constexpr std::size_t waitLimit = 4096;

/// The most that a read at this offset gets. Stopping for each word of a long input costs too much.
constexpr std::size_t bytesTypedAt(std::string_view input, std::size_t from) {
    constexpr std::size_t mostTyped = std::size_t{64} << 10;
    const std::string_view rest = input.substr(from);
    const std::size_t end = rest.find_first_of(" \n", rest.find_first_not_of(' '));
    return from < mostTyped && end != std::string_view::npos ? end + 1 : rest.size();
}

/// The runner for commands makes that call with the rubric's command line, and this one with the
/// line that is the run's only argument. Its replies have no counts, and their detail has a
/// line each for the microseconds taken, the fatal signal, the folder and each program that ran.
constexpr const char* commandFunction = "assay_command";
/// Within the working folder of a command.
constexpr const char* temporaryFolder = ".tmp";

/// Where processes are allowed, the C++ runner learns their events as the result of `kill` with
/// this number. With SIGKILL, that also ends them all.
constexpr int wholeTree = 0x7ffffff2;
/// Further bits in the result of that `kill`, beside the refusals of `Event`.
enum TreeEvent : unsigned { SentKill = 1, KilledFromOutside = 2 };

/// A call of this has the C++ runner make several without a pause. Its arguments are their
/// requests, a text each, and its value is the replies to those that ended and left the worker
/// running, likewise. They share its limit on steps, and what they print is in its own reply.
constexpr const char* batchFunction = "assay_batch";
constexpr std::size_t batchRepliesLimit = std::size_t{1} << 20;

/// A call of this, followed by a function's name, a line break and its usual spelling, asks a
/// runner to spell the call in its own language. The value is that text. With no function's name,
/// it asks the same of an exception's type.
constexpr const char* spellingFunction = "assay_spell ";

/// A build for the near-miss search has several versions of some sites, and asks the runner which
/// to run. Variant `site * variantsPerSite + version` runs that one; 0 runs the student's own.
constexpr int variantsPerSite = 1024;
constexpr int siteLimit = 4096;
/// This variant runs the student's own code, like 0, and the reply lists the sites that it reached.
constexpr int tracingVariant = -1;

/// A trap ends a measured call as `OverBudget` once a hot spot has run so many times, to show where
/// that is. This place stands for the steps that the library is charged.
constexpr std::int64_t libraryPlace = -1;

/// Copying, filling or scanning this many bytes counts as one step.
constexpr std::uint64_t bytesPerStep = 16;

/// Loading counts towards a check's surplus in whole multiples of this many steps. So a runner may
/// skip a cheaper loading without changing which cases run.
constexpr std::uint64_t costlyLoad = 1'000'000;

/// The kind of `UndefinedBehaviour` whose frames are two stacks, each of which ends with a 0.
constexpr const char* dataRace = "data-race";

enum class Isolation {
    Alone,     ///< the call sees no trace of any other
    Start,     ///< likewise, but its state is kept for the next call
    Continue,  ///< the call sees what the one before left
};

/// How a call ended. A test holds the Java runner's constants to this file's.
enum class Ending {
    Returned,
    Exception,  ///< detail: type, base classes and message, a line each
    Exited,     ///< detail: the status
    Aborted,
    Signal,  ///< detail: the signal's number
    /// Detail: the kind, "read" or "write", and the array if one was overrun, a line each. An array
    /// is its size, the access's offset and size, whether it holds a zero byte, and its name.
    MemoryError,
    UndefinedBehaviour,  ///< detail: the kind and the sanitizer's text, a line each
    StackOverflow,
    OverBudget,
    OutOfMemory,
    Slept,
    Spawned,
    TooManyThreads,
    Missing,     ///< detail: the symbol or bound name that nothing defines
    Mismatched,  ///< detail: a sentence on how a declaration differs from the assignment's
    HugeValue,
    Blocked,
    OutOfTime,
    FilledDisk,
    Garbled,
    RunnerFault,
};

/// Things that a call did, as bits.
enum Event : unsigned {
    ReadInput = 1,
    ClosedOutput = 2,
    Paused = 4,
    FloodedOutput = 8,
    WhileLoading = 16,
    WoreOutRunner = 32,  ///< left threads or open files that only a new runner is rid of
    ReachedEndOfInput = 64,
    StartedThread = 128,
    ReachedGrader = 256,  ///< used a function that is for the grader's own code
    // The rest are what the sandbox refused it.
    RefusedPath = 512,
    RefusedSize = 1024,
    RefusedAttributes = 2048,
    RefusedLink = 4096,
    RefusedNetwork = 8192,
    RefusedProcess = 16384,
    RefusedOther = 32768,
};
constexpr unsigned everyEvent = 0xffff;
constexpr unsigned everyRefusal = everyEvent & ~(RefusedPath - 1);

}  // namespace assay::protocol
