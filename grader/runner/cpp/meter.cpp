// Counts what student code does, through hooks that the compiler and linker put into it.

#include <sys/mman.h>

#include <cstring>
#include <limits>

#include "runner.hpp"
#include "steps.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the toolchain fixes these names
AssaySteps assaySteps;

extern "C" {
int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                              void (*)(const volatile void*));
int __sanitizer_get_ownership(const volatile void*);
std::size_t __sanitizer_get_allocated_size(const volatile void*);
}

namespace assay::runner::meter {
namespace {

constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();
constexpr std::size_t frameLimit = std::size_t{1} << 22;

struct Function {
    std::uintptr_t address;
    std::uint32_t active;
    std::uint32_t newestFrame;
    FunctionCounts counts;
};

struct Frame {
    Function* function;
    std::uint32_t enclosingFrame;  ///< the nearest call of the same function further out
    std::uint32_t innerCalls;
};

Request limits;
bool counting = false;
std::uint64_t bytesMoved = 0;
std::uint64_t stepsTaken = 0;
std::int64_t heap = 0, heapAtStart = 0, peakHeap = 0;
std::vector<Function> functions;  // open addressing, a power of two in size
Frame* frames = nullptr;
std::size_t frameCount = 0;

std::array<std::uint64_t, std::size_t{1} << 16> blockCounts;

inline Function& slotFor(std::uintptr_t address) {
    const std::size_t mask = functions.size() - 1;
    std::size_t index = address * 0x9e3779b97f4a7c15 >> 40 & mask;
    while (functions[index].address != address && functions[index].address != 0) {
        index = (index + 1) & mask;
    }
    return functions[index];
}

void onAllocate(const volatile void* /*memory*/, std::size_t size) {
    heap += static_cast<std::int64_t>(size);
    peakHeap = std::max(peakHeap, heap);
    if (counting && heap > limits.heapLimit) stopCall(Ending::OutOfMemory);
}

void onFree(const volatile void* memory) {
    if (__sanitizer_get_ownership(memory) == 0) return;  // A bad free is reported next.
    heap -= static_cast<std::int64_t>(__sanitizer_get_allocated_size(memory));
}

inline void chargeBytes(std::size_t size) {
    if (!counting) return;
    const std::uint64_t before = bytesMoved / protocol::bytesPerStep;
    bytesMoved += size;
    assaySteps.fuel -= static_cast<std::int64_t>(bytesMoved / protocol::bytesPerStep - before);
}

}  // namespace

void install() {
    assaySteps.fuel = unlimited;
    assaySteps.countByPlace = blockCounts.data();
    functions.resize(std::size_t{4} << (64 - __builtin_clzll(setup.ownFunctions.size() | 1)));
    frames = static_cast<Frame*>(::mmap(nullptr, frameLimit * sizeof(Frame), PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    __sanitizer_install_malloc_and_free_hooks(onAllocate, onFree);
}

void watchFunctions(std::uintptr_t libraryBase) {
    assaySteps.codeBase = libraryBase;
    for (const std::uintptr_t offset : setup.ownFunctions) {
        slotFor(libraryBase + offset) = {libraryBase + offset, 0, 0, {offset, 0, 0, 0}};
    }
}

void setLimits(const Request& request) { limits = request; }

void start() {
    for (Function& function : functions) {
        function = {function.address, 0, 0, {function.counts.function, 0, 0, 0}};
    }
    assaySteps.placeMask =
        limits.listHotSpots && assaySteps.codeBase != 0 ? blockCounts.size() - 1 : 0;
    if (assaySteps.placeMask != 0) blockCounts.fill(0);
    frameCount = 0;
    bytesMoved = 0;
    peakHeap = heapAtStart = heap;
    assaySteps.fuel = static_cast<std::int64_t>(limits.stepLimit);
    counting = true;
}

void stop() {
    if (!counting) return;
    stepsTaken = steps();
    counting = false;
    assaySteps.fuel = unlimited;
    Outcome& outcome = setup.exchange->outcome;
    outcome.recursionCount = outcome.hotSpotCount = 0;
    outcome.blocks = stepsTaken - bytesMoved / protocol::bytesPerStep;
    outcome.bytes = bytesMoved;
    outcome.peakHeap = peakHeap - heapAtStart;
    for (const Function& function : functions) {
        if (function.counts.depth > 1 && outcome.recursionCount < outcome.recursion.size()) {
            outcome.recursion[outcome.recursionCount++] = function.counts;
        }
    }
    for (std::size_t place = 1;
         place <= assaySteps.placeMask && outcome.hotSpotCount < protocol::hotSpotLimit; ++place) {
        if (blockCounts[place] > 1)
            setup.exchange->hotSpots[outcome.hotSpotCount++] = {place, blockCounts[place]};
    }
    assaySteps.placeMask = 0;
}

std::int64_t liveHeap() { return heap; }

void forgetHeap() { peakHeap = heapAtStart = heap = 0; }

std::uint64_t steps() { return counting ? limits.stepLimit - assaySteps.fuel : stepsTaken; }

extern "C" {

void assayOutOfFuel() { stopCall(Ending::OverBudget); }

void __cyg_profile_func_enter(void* address, void* /*caller*/) {
    Function& function = slotFor(reinterpret_cast<std::uintptr_t>(address));
    if (function.address == 0) return;
    if (function.active >= limits.depthLimit || frameCount == frameLimit) {
        stopCall(Ending::StackOverflow);
    }
    if (function.active > 0 && ++frames[function.newestFrame].innerCalls == 2) {
        ++function.counts.forks;
    }
    frames[frameCount] = {&function, function.newestFrame, 0};
    function.newestFrame = frameCount++;
    ++function.counts.calls;
    function.counts.depth = std::max<std::uint64_t>(function.counts.depth, ++function.active);
}

void __cyg_profile_func_exit(void* address, void* /*caller*/) {
    const Function& function = slotFor(reinterpret_cast<std::uintptr_t>(address));
    if (function.active == 0) return;
    // An exception or a longjmp may have skipped the exits of calls further in.
    for (const std::size_t own = function.newestFrame; frameCount > own;) {
        const Frame& frame = frames[--frameCount];
        --frame.function->active;
        frame.function->newestFrame = frame.enclosingFrame;
    }
}

void* __wrap_memcpy(void* to, const void* from, std::size_t size) {
    void* result = std::memcpy(to, from, size);
    chargeBytes(size);
    return result;
}

void* __wrap_memmove(void* to, const void* from, std::size_t size) {
    void* result = std::memmove(to, from, size);
    chargeBytes(size);
    return result;
}

void* __wrap_memset(void* to, int value, std::size_t size) {
    void* result = std::memset(to, value, size);
    chargeBytes(size);
    return result;
}

// Clang sends copies and fills straight to the sanitizer.
[[gnu::alias("__wrap_memcpy")]] void* __wrap___asan_memcpy(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memmove")]] void* __wrap___asan_memmove(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memset")]] void* __wrap___asan_memset(void*, int, std::size_t);
}

}  // namespace assay::runner::meter
// NOLINTEND(bugprone-reserved-identifier)
