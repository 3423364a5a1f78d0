// Counts what student code does, with hooks.cpp and with what the linker wraps around its calls.

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <limits>
#include <span>

#include "runner.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the toolchain fixes these names
extern "C" {
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                              void (*)(const volatile void*));
int __sanitizer_get_ownership(const volatile void*);
std::size_t __sanitizer_get_allocated_size(const volatile void*);
}

namespace assay::runner::meter {
namespace {

constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max() / 2;

Request limits;
thread_local bool counting = false;
thread_local std::uint64_t bytesMoved = 0, bytesCleared = 0;
thread_local std::uint64_t stepsTaken = 0;
// A pool's thread may serve many calls, and gets a budget for each.
std::atomic<std::uint64_t> callNumber = 0;
thread_local std::uint64_t budgetedCall = 0;
std::atomic<std::uint64_t> stepsOfThreads = 0;

std::atomic<std::int64_t> heap = 0, peakHeap = 0;
std::int64_t heapAtStart = 0;
std::vector<Function> functions;
constexpr std::size_t placeLimit = std::size_t{1} << 17;
std::array<std::uint64_t, placeLimit> blockCounts;
std::array<std::uint32_t, placeLimit> placesReached;

Function noFunction;
// With these, the hooks run and count nothing.
constexpr Counts idleCounts{.pool = unlimited, .functions = &noFunction};

std::int64_t changeHeap(std::int64_t bytes) {
    if (limits.threadLimit > 1) return heap += bytes;
    // One thread need not pay for a locked instruction.
    const std::int64_t now = heap.load(std::memory_order_relaxed) + bytes;
    heap.store(now, std::memory_order_relaxed);
    return now;
}

void onFree(const volatile void* memory) {
    if (__sanitizer_get_ownership(memory) == 0) return;  // A bad free is reported next.
    noteFree(memory, __sanitizer_get_allocated_size(memory));
}

void grantBudget() {
    assayCounts.deal(static_cast<std::int64_t>(limits.stepLimit));
    bytesMoved = bytesCleared = 0;
    budgetedCall = callNumber;
    counting = true;
}

std::size_t tableBytes() {
    return frameLimit * sizeof(Frame) + functions.size() * sizeof(Function);
}

std::span<std::uint32_t> placesInUse() {
    return std::span(placesReached).first(std::min(assayCounts.reachedCount, placeLimit));
}

void startCountingPlaces() {
    for (const std::uint32_t place : placesInUse()) blockCounts[place] = 0;
    assayCounts.reachedCount = 0;
    if (limits.trapPlace < 0) return;
    const std::uint32_t trap = limits.trapPlace % placeLimit;
    placesReached[assayCounts.reachedCount++] = trap;
    blockCounts[trap] = 0 - limits.trapCount;
}

void listHotSpots(Outcome& outcome) {
    std::ranges::sort(placesInUse());
    for (const std::uint32_t place : placesInUse()) {
        if (place != 0 && static_cast<std::int64_t>(blockCounts[place]) > 1 &&
            outcome.hotSpotCount < protocol::hotSpotLimit)
            setup.exchange->hotSpots[outcome.hotSpotCount++] = {place, blockCounts[place]};
    }
}

}  // namespace

void chargeBytes(std::size_t size) {
    if (!counting) return;
    const std::uint64_t before = bytesMoved / protocol::bytesPerStep;
    bytesMoved += size;
    assayCounts.pool -= static_cast<std::int64_t>(bytesMoved / protocol::bytesPerStep - before);
    if (assayCounts.pool < 0) assayCounts.deal(assayCounts.stepsLeft());
    if (limits.trapPlace == protocol::libraryPlace && assayCounts.placeMask != 0 &&
        bytesMoved / protocol::bytesPerStep >= limits.trapCount)
        stopCall(Ending::OverBudget);
}

void install() {
    assayCounts.countByPlace = blockCounts.data();
    assayCounts.placesReached = placesReached.data();
    functions.resize(std::size_t{4} << (64 - __builtin_clzll(setup.ownFunctions.size() | 1)));
    assayCounts.functions = functions.data();
    assayCounts.functionMask = functions.size() - 1;
    assayCounts.frames = static_cast<Frame*>(uncountedMemory(frameLimit * sizeof(Frame)));
    __sanitizer_install_malloc_and_free_hooks(noteAllocation, onFree);
}

void noteAllocation(const volatile void* memory, std::size_t size) {
    const std::int64_t now = changeHeap(static_cast<std::int64_t>(size));
    if (now > peakHeap) peakHeap.store(now, std::memory_order_relaxed);
    if (!counting) return;
    if (now > limits.heapLimit) stopCall(Ending::OutOfMemory);
    leaks::noteAllocation(memory);
}

void noteFree(const volatile void* memory, std::size_t size) {
    changeHeap(-static_cast<std::int64_t>(size));
    leaks::noteFree(memory);
}

void watchFunctions(std::uintptr_t libraryBase) {
    assayCounts.codeBase = libraryBase;
    for (const std::uintptr_t offset : setup.ownFunctions) {
        assayCounts.slotFor(libraryBase + offset) = {libraryBase + offset, 0, 0, {offset, 0, 0, 0}};
    }
}

void setLimits(const Request& request) {
    limits = request;
    assayCounts.depthLimit = request.depthLimit;
}

void start() {
    for (Function& function : functions) {
        function = {function.address, 0, 0, {function.counts.function, 0, 0, 0}};
    }
    // A thread that counts by place never ends its turn.
    const bool countsPlaces = limits.listHotSpots && turns::endTurn == nullptr;
    assayCounts.placeMask = countsPlaces && assayCounts.codeBase != 0 ? placeLimit - 1 : 0;
    if (assayCounts.placeMask != 0) startCountingPlaces();
    assayCounts.frameCount = 0;
    peakHeap = heapAtStart = heap;
    stepsOfThreads = 0;
    ++callNumber;
    grantBudget();
}

void stop() {
    if (!counting) return;
    stepsTaken = steps();
    counting = false;
    Outcome& outcome = setup.exchange->outcome;
    outcome.recursionCount = outcome.hotSpotCount = 0;
    outcome.blocks = stepsTaken - bytesMoved / protocol::bytesPerStep;
    outcome.bytes = bytesMoved;
    outcome.bytesCleared = bytesCleared;
    outcome.peakHeap = peakHeap - heapAtStart;
    for (const Function& function :
         std::span(assayCounts.functions, assayCounts.functionMask + 1)) {
        if (function.counts.depth > 1 && outcome.recursionCount < outcome.recursion.size()) {
            outcome.recursion[outcome.recursionCount++] = function.counts;
        }
    }
    if (assayCounts.placeMask != 0) listHotSpots(outcome);
    assayCounts.placeMask = 0;
    assayCounts.deal(unlimited);
}

std::int64_t liveHeap() { return heap; }

void forgetHeap() { peakHeap = heapAtStart = heap = 0; }

std::uint64_t steps() { return counting ? limits.stepLimit - assayCounts.stepsLeft() : stepsTaken; }

ThreadMeter::ThreadMeter() {
    auto* frames = static_cast<Frame*>(uncountedMemory(tableBytes()));
    if (frames == nullptr) stopCall(Ending::RunnerFault, "there is no memory for a thread");
    auto* own = reinterpret_cast<Function*>(frames + frameLimit);
    for (std::size_t slot = 0; slot < functions.size(); ++slot) {
        own[slot] = {functions[slot].address, 0, 0, {functions[slot].counts.function, 0, 0, 0}};
    }
    assayCounts.depthLimit = limits.depthLimit;
    assayCounts.functions = own;
    assayCounts.functionMask = functions.size() - 1;
    assayCounts.frames = frames;
    grantBudget();
}

// The budget stays, for the destructors of thread-local variables.
ThreadMeter::~ThreadMeter() {
    if (counting && budgetedCall == callNumber) stepsOfThreads += steps();
    assayCounts.functions = &noFunction;
    assayCounts.functionMask = 0;
    ::munmap(assayCounts.frames, tableBytes());
}

void addThreads() { setup.exchange->outcome.blocks += stepsOfThreads; }

extern "C" {

void assayOutOfSteps() {
    if (budgetedCall == callNumber) stopCall(Ending::OverBudget);
    grantBudget();
}

void assayEndTurn() {
    if (turns::endTurn != nullptr) turns::endTurn();
}

void assayTooDeep() { stopCall(Ending::StackOverflow); }

void* __wrap_memcpy(void* to, const void* from, std::size_t size) {
    void* result = std::memcpy(to, from, size);
    chargeBytes(size);
    return result;
}

void* __wrap_memmove(void* to, const void* from, std::size_t size) {
    // Uses memcpy where the ranges do not overlap. The sanitizer checks both functions alike, but
    // its memmove goes a byte at a time.
    const auto ahead =
        reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(from);
    const bool apart = ahead >= size && 0 - ahead >= size;
    void* result = apart ? std::memcpy(to, from, size) : std::memmove(to, from, size);
    chargeBytes(size);
    return result;
}

void* __wrap_memset(void* to, int value, std::size_t size) {
    const bool isCleared = value == 0 && zeroedPages::clear(to, size);
    if (!isCleared) std::memset(to, value, size);
    chargeBytes(size);
    if (isCleared && counting) bytesCleared += size;
    return to;
}

// Clang sends copies and fills straight to the sanitizer.
[[gnu::alias("__wrap_memcpy")]] void* __wrap___asan_memcpy(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memmove")]] void* __wrap___asan_memmove(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memset")]] void* __wrap___asan_memset(void*, int, std::size_t);
}

}  // namespace assay::runner::meter

__thread assay::runner::Counts assay::runner::assayCounts = assay::runner::meter::idleCounts;
// NOLINTEND(bugprone-reserved-identifier)
