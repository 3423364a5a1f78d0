#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "assay/protocol.hpp"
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
    bool wantsNewWorker;
};

Request parseRequest(std::string_view bytes);

/// What the worker says about a call. Student code can write here, so the server checks sizes.
struct Outcome {
    bool finished;
    bool reusable;
    Ending ending;
    unsigned habits;
    std::uint64_t blocks, bytes, loadSteps;
    std::int64_t peakHeap, keptHeap;
    std::size_t valueSize, frameCount, recursionCount, hotSpotCount;
    std::array<char, 1024> detail;
    std::array<std::uint64_t, 32> frames;
    std::array<FunctionCounts, 32> recursion;
};

/// Memory shared by the server and the worker, which therefore needs no descriptor to answer.
struct Exchange {
    Outcome outcome;
    std::array<std::array<std::uint64_t, 2>, protocol::hotSpotLimit> hotSpots;  ///< place, count
    std::size_t requestSize;
    std::array<char, protocol::messageLimit> request;
    std::array<char, protocol::valueLimit> value;
};

struct Setup {
    const char* library = nullptr;
    bool mayReuseWorker = false;
    std::vector<std::uintptr_t> ownFunctions;  ///< offsets of the functions the student wrote
    std::vector<char> workerFilter;            ///< a seccomp program
    Exchange* exchange = nullptr;
    int input = -1, output = -1, errors = -1;
};

extern Setup setup;

[[noreturn]] void runWorker();

/// Ends the call, recording where in the student's code it was.
[[noreturn]] void stopCall(Ending ending, std::string_view detail = {});
/// Describes the exception being handled, in the form of Ending::Exception's detail.
void recordException();
void setDetail(std::string_view detail);
void catchFaults();

/// Zeroed memory that is no part of the heap, and so of nobody's count. Null if there is none.
void* uncountedMemory(std::size_t bytes);

namespace meter {
void install();
void watchFunctions(std::uintptr_t libraryBase);
void setLimits(const Request& request);
void start();
/// Stops counting, and copies the counts to the outcome.
void stop();
std::int64_t liveHeap();
void forgetHeap();
std::uint64_t steps();
}  // namespace meter

using Word = std::uint64_t;

namespace zeroedPages {
/// Takes note of whole pages of globals that the loader zeroed. False if they cannot be reset.
bool save(Word* start, const Word* end);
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
