// Finds where leaked memory was allocated. Taking a stack at each allocation is slow, so it is done
// only in a repeat of a call that is known to leak.

#include <unwind.h>

#include <atomic>
#include <mutex>

#include "runner.hpp"

namespace assay::runner::leaks {
namespace {

constexpr std::size_t mostBlocks = std::size_t{1} << 17;
constexpr std::size_t bucketCount = std::size_t{1} << 16;

struct Block {
    const volatile void* memory;  ///< null once it is freed
    Block* nextInBucket;
    std::size_t depth;
    std::array<std::uintptr_t, 32> stack;
};

struct Trace {
    std::size_t blockCount;
    std::array<Block*, bucketCount> buckets;
    std::array<Block, mostBlocks> blocks;  ///< oldest first
};

std::atomic<Trace*> trace = nullptr;
std::mutex traceLock;

Block*& bucketOf(Trace& all, const volatile void* memory) {
    return all.buckets[reinterpret_cast<std::uintptr_t>(memory) / 16 % bucketCount];
}

_Unwind_Reason_Code addToStack(_Unwind_Context* context, void* memory) {
    Block& block = *static_cast<Block*>(memory);
    block.stack[block.depth++] = _Unwind_GetIP(context) - 1;
    return block.depth < block.stack.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
}

}  // namespace

// It goes on through the calls that follow, as one may free what another allocated.
void startTracing() {
    if (trace == nullptr) trace = static_cast<Trace*>(uncountedMemory(sizeof(Trace)));
}

void noteAllocation(const volatile void* memory) {
    Trace* all = trace.load(std::memory_order_relaxed);
    if (all == nullptr) return;
    const std::lock_guard lock(traceLock);
    if (all->blockCount == mostBlocks) return;
    Block& block = all->blocks[all->blockCount++];
    block.memory = memory;
    block.nextInBucket = bucketOf(*all, memory);
    bucketOf(*all, memory) = &block;
    _Unwind_Backtrace(addToStack, &block);
}

void noteFree(const volatile void* memory) {
    Trace* all = trace.load(std::memory_order_relaxed);
    if (all == nullptr) return;
    const std::lock_guard lock(traceLock);
    Block** link = &bucketOf(*all, memory);
    while (*link != nullptr && (*link)->memory != memory) link = &(*link)->nextInBucket;
    if (*link == nullptr) return;
    (*link)->memory = nullptr;
    *link = (*link)->nextInBucket;
}

void report() {
    const Trace* all = trace;
    const Outcome& outcome = setup.exchange->outcome;
    for (std::size_t at = 0; all != nullptr && at < all->blockCount && outcome.frameCount == 0;
         ++at) {
        const Block& block = all->blocks[at];
        for (std::size_t frame = 0; block.memory != nullptr && frame < block.depth; ++frame)
            addFrame(block.stack[frame]);
    }
}

}  // namespace assay::runner::leaks
