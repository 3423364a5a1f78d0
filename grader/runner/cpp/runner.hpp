#pragma once

#include <pthread.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "assay/protocol.hpp"
#include "assay/suite_link.hpp"
#include "assay/wire.hpp"
#include "counts.hpp"

/// The C++ runner. A fork server, which never holds student code, starts a worker. The worker
/// locks itself down, loads the submission as a shared object and makes the calls.
namespace assay::runner {

using protocol::Ending;

struct Request {
    protocol::Isolation isolation;
    std::string_view function;
    std::string_view arguments;
    std::uint64_t stepLimit;
    std::int64_t heapLimit;
    std::uint64_t depthLimit;
    std::uint64_t sleepLimitMilliseconds;
    bool listHotSpots;
    int threadLimit;
    bool wantsNewWorker;
    std::uint64_t signatureHash;
    bool tracesLeaks;
    int variant;
    std::int64_t trapPlace;
    std::uint64_t trapCount;  ///< 0 for no trap
};

Request parseRequest(std::string_view bytes);

/// What the worker says about a call. Student code can write here, so the server checks sizes.
struct Outcome {
    bool finished;
    bool reusable;
    bool reachedExit;  ///< a whole program ended itself
    Ending ending;
    unsigned events;
    std::uint64_t blocks, bytes, bytesCleared, bytesLoaded, loadSteps, loadForks;
    std::int64_t peakHeap, keptHeap;
    std::size_t valueSize, frameCount, recursionCount, hotSpotCount;
    std::array<char, 2048> detail;
    std::array<char, 256> absentFile;
    std::array<std::uint64_t, 32> frames;
    std::array<FunctionCounts, 32> recursion;
};

/// What the worker says about a whole program's reading, as in `Reply`.
struct ProgramNotes {
    std::size_t waitCount;
    std::uint64_t valuesWanted, valuesScanned, scanFrame;
    std::array<char, 64> scanFormat;
    std::array<char, 16> unread;
    std::array<std::array<std::uint64_t, 2>, protocol::waitLimit> waits;
};

/// Memory shared by the server and the worker, which therefore needs no descriptor to answer.
struct Exchange {
    Outcome outcome;
    std::array<std::array<std::uint64_t, 2>, protocol::hotSpotLimit> hotSpots;  ///< place, count
    std::array<bool, protocol::siteLimit> reachedSites;
    bool fillsItsTables;  ///< an earlier worker used nearly all of its large globals
    std::size_t requestSize;
    std::array<char, protocol::messageLimit> request;
    std::array<char, protocol::valueLimit> value;
    std::size_t batchRepliesSize;
    std::array<char, protocol::batchRepliesLimit> batchReplies;
    ProgramNotes program;
};

/// What a reply holds besides the outcome.
struct ReplyTexts {
    std::string_view value, output, errors;
};
void writeReply(const Request& request, const Outcome& outcome, const ReplyTexts& texts,
                wire::Writer& reply);

struct Setup {
    const char* library = nullptr;
    const char* standIns = nullptr;  ///< missing.so, if there is one
    bool mayReuseWorker = false;
    bool allowsProcesses = false;
    std::vector<std::uintptr_t> ownFunctions;        ///< offsets of the functions the student wrote
    std::array<std::vector<char>, 2> workerFilters;  ///< seccomp programs
    Exchange* exchange = nullptr;
    int input = -1, output = -1, errors = -1;
};

extern Setup setup;
/// Only in the worker.
extern Request currentCall;

[[noreturn]] void runWorker();

/// Safe in any thread, and in a signal handler.
void noteEvent(protocol::Event event);

/// Ends the call, recording where in the student's code it was.
[[noreturn]] void stopCall(Ending ending, std::string_view detail = {});
/// Describes the exception being handled, in the form of Ending::Exception's detail.
void recordException();
void setDetail(std::string_view detail);
void catchFaults();
/// Lets the calling thread's faults be handled on `signalStack`, and an overflow of its own stack,
/// which starts about here, be told from other crashes.
void catchThreadFaults(void* signalStack, std::size_t stackBytes);
constexpr std::size_t signalStackBytes = std::size_t{256} << 10;
/// Sent by the server to a worker that waits for ever.
constexpr int whereSignal = SIGPWR;

/// Only one thread may say how a call ended. Any other waits here.
void claimOutcome();
void releaseOutcome();
/// Adds a code address to the outcome, if it lies in the submission and there is room.
void addFrame(std::uintptr_t address);

/// The library's function that one of the runner's takes the place of, in the sanitizer's version
/// if it has one.
void* originalOf(const char* name);

/// Zeroed memory that is no part of the heap, and so of nobody's count. Null if there is none.
void* uncountedMemory(std::size_t bytes);

namespace meter {
void install();
void watchFunctions(std::uintptr_t libraryBase);
void setLimits(const Request& request);
void start();
/// Stops counting, and copies the counts to the outcome.
void stop();
void noteAllocation(const volatile void* memory, std::size_t size);
void noteFree(const volatile void* memory, std::size_t size);
/// For work of the library on so many bytes.
void chargeBytes(std::size_t size);
std::int64_t liveHeap();
void forgetHeap();
std::uint64_t steps();

/// Counts the calling thread for as long as it lives. A thread has a budget of its own.
class ThreadMeter {
public:
    ThreadMeter();
    ThreadMeter(const ThreadMeter&) = delete;
    ThreadMeter& operator=(const ThreadMeter&) = delete;
    ~ThreadMeter();
};
/// Adds the steps of the threads that have ended to the outcome.
void addThreads();
}  // namespace meter

namespace entryPoints {
/// Where the submission is loaded.
std::uintptr_t submissionBase();
void expectLoading();
/// The function that the request names, which is to be called next.
Entry find(void* library);
/// Ends the call if the symbol is one of Assay's own.
void stopIfPrivate(std::string_view symbol);
}  // namespace entryPoints

namespace replacedNew {
/// Has the whole process use the submission's allocation functions. Most runners lack it.
[[gnu::weak]] void adopt();
}  // namespace replacedNew

/// Only the runner for ThreadSanitizer has these; see turns.hpp.
namespace turns {
[[gnu::weak]] int create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*),
                         void* argument);
[[gnu::weak]] int join(pthread_t thread, void** result);
[[gnu::weak]] void endTurn();
}  // namespace turns

namespace races {
/// Once the submission's libraries are loaded.
[[gnu::weak]] void prepare();
}  // namespace races

namespace missing {
void loadStandIns();
/// Ends the call if the fault was the use of a stand-in.
void stopIfUsed(const void* address, void* signalContext);
}  // namespace missing

namespace program {
bool isRun(const Request& request);

/// In the server, before the worker starts and after it has ended.
void giveInput(const Request& run);
void collect(Outcome& outcome);
void writeNotes(wire::Writer& reply);

/// In the worker, before it locks itself down.
void begin(const Request& run);
bool isRunning();
/// Once the loader has done, and before the program's own initialisers.
void noteStart();
[[noreturn]] void runMain(void* entry);
void stopIfOutputIsFull();
void noteEndOfInput();
void noteExit();
}  // namespace program

namespace typing {
/// In the worker, before it locks itself down. Reads of standard input are stopped from then on.
void begin(std::string_view input);
/// Does such a read, and gives the system call's result.
long read(void* buffer, std::size_t size);
}  // namespace typing

namespace programHeap {
/// The bytes that the library and `root` hold on to, and with `mainsCaller` the stack below it.
std::int64_t bytesHeld(const void* root, const void* mainsCaller);
}  // namespace programHeap

namespace overruns {
/// The last line of a memory error's detail; empty if no array is at hand.
std::array<char, 160> describe(std::string_view kind, const char* address, std::size_t accessSize);
}  // namespace overruns

namespace batch {
bool isBatch(const Request& request);

/// In the server, before any worker starts.
void install();

/// In the worker. `begin` gives the first call of a batch, and any other request as it is.
Request begin(const Request& request);
/// Keeps the reply to a call of a batch, and gives the next if this worker can make it.
std::optional<Request> advance(const Request& ended, Outcome& outcome);
}  // namespace batch

namespace threads {
void setLimit(int limit);
bool areAllowed();
bool wereStarted();
bool areAllJoined();
/// Sends the signal on to the thread that this one is joining. False if there is none.
bool passToAwaited(int signal);
}  // namespace threads

namespace processes {
void beginWorker();
/// Whether the answer started this process. It shares the outcome, and writes there only a fault.
bool isChild();
void leaveInputAlone();
[[noreturn]] void dieBy(int signal);

/// In the server: what the tracer has seen since it was last asked.
enum class Then { GoOn, EndAll };
unsigned takeEvents(Then then);
}  // namespace processes

/// Threads and processes sleep to let each other run, and hand deadlines to the kernel.
inline bool isTimeReal() { return threads::areAllowed() || setup.allowsProcesses; }

namespace leaks {
void startTracing();
void noteAllocation(const volatile void* memory);
void noteFree(const volatile void* memory);
/// Stops tracing, and gives the outcome the stack of the oldest block that was not freed.
void report();
}  // namespace leaks

namespace refusals {
/// In the worker, before it locks itself down.
void watch();
/// Takes note if it was the sandbox that made a use of this path fail.
void noteFailedUse(const char* path);
}  // namespace refusals

namespace opening {
void install();
const char* workingFolder();
/// Whether a call has left a file open or changed folder, which the next call would see.
bool leftTraces();
}  // namespace opening

using Word = std::uint64_t;

namespace zeroedPages {
/// Takes note of whole pages of globals that the loader zeroed. False if they cannot be reset.
void locate(Word* start, const Word* end);
/// Sets a large table among them to zero without touching its pages. False if it is no such table.
bool clear(void* memory, std::size_t size);
bool save();
void reset();
}  // namespace zeroedPages

namespace globals {
/// Called from `marker`, the initialiser that comes before the submission's own.
void save(void (*marker)());
bool canBeReset();
void reset();
}  // namespace globals

/// Winds the made-up clock back, and allows this much sleep.
void resetClock(std::uint64_t sleepLimitMilliseconds);

}  // namespace assay::runner
