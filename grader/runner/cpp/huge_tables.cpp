// Globals such as a vector of vectors are built again for each call, and the sanitizer's allocator
// takes their memory from the kernel a small page at a time. So once loading has taken a great
// deal, its further blocks come from large pages, with the guards that the sanitizer would give
// them.

#include <sys/mman.h>

#include <algorithm>
#include <cstring>

#include "runner.hpp"

// Clang links the sanitizer's own operators into the runner.
#ifndef __clang__

// NOLINTNEXTLINE(bugprone-reserved-identifier): the toolchain fixes this name
extern "C" void __asan_get_shadow_mapping(std::size_t* scale, std::size_t* offset);

namespace assay::runner::hugeTables {
namespace {

constexpr std::int64_t usualHeap = 16 << 20;
constexpr std::size_t smallestBlock = 4096;
constexpr std::size_t arenaBytes = std::size_t{512} << 20;
// A freed block is never used again, so code that frees much goes back to the sanitizer.
constexpr std::size_t mostBytesFreed = 1 << 20;

// All as the sanitizer has them; see also sanitizerOptions in toolchain/cpp/runner_policy.cpp.
constexpr std::size_t guardBytes = 2048, granule = 8, mostBytesFilled = 256 << 10;
constexpr unsigned char guardMark = 0xfa, freedMark = 0xfd, fillPattern = 0xbe;

char* arena = nullptr;
std::size_t usedBytes = 0, freedBytes = 0;

volatile unsigned char* shadowOf(const char* address) {
    std::size_t scale = 0, offset = 0;
    __asan_get_shadow_mapping(&scale, &offset);
    // NOLINTNEXTLINE(*-no-int-to-ptr)
    return reinterpret_cast<unsigned char*>((reinterpret_cast<std::uintptr_t>(address) >> scale) +
                                            offset);
}

void mark(const char* from, std::size_t bytes, unsigned char as) {
    volatile unsigned char* shadow = shadowOf(from);
    for (std::size_t at = 0; at * granule < bytes; ++at) shadow[at] = as;
}

// Kept at the start of the guard before the block.
std::size_t& sizeOf(char* block) { return *reinterpret_cast<std::size_t*>(block - guardBytes); }

// Null unless the block is one for the arena.
void* allocate(std::size_t size) {
    if (size < smallestBlock || size % granule != 0 || size > arenaBytes ||
        freedBytes > mostBytesFreed || usedBytes + size + 3 * guardBytes > arenaBytes ||
        meter::liveHeap() < usualHeap ||
        (setup.exchange->outcome.events & protocol::WhileLoading) == 0 || isTimeReal())
        return nullptr;
    if (arena == nullptr) {
        arena = static_cast<char*>(uncountedMemory(arenaBytes));
        if (arena == nullptr) return nullptr;
        ::madvise(arena, arenaBytes, MADV_HUGEPAGE);
    }
    char* const block = arena + usedBytes + guardBytes;
    usedBytes += guardBytes + size + size % (2 * granule);
    sizeOf(block) = size;
    mark(block - guardBytes, guardBytes, guardMark);
    mark(block + size, guardBytes, guardMark);
    std::memset(block, fillPattern, std::min(size, mostBytesFilled));
    meter::noteAllocation(block, size);
    return block;
}

// False leaves it to the sanitizer, which also reports any misuse of the arena's blocks.
bool release(void* memory) {
    auto* const block = static_cast<char*>(memory);
    if (arena == nullptr || block < arena + guardBytes || block >= arena + usedBytes ||
        *shadowOf(block) != 0 || *shadowOf(block - 1) != guardMark)
        return false;
    const std::size_t size = sizeOf(block);
    mark(block, size, freedMark);
    freedBytes += size;
    meter::noteFree(block, size);
    const std::size_t head = -reinterpret_cast<std::uintptr_t>(block) % smallestBlock;
    ::madvise(block + head, (size - head) / smallestBlock * smallestBlock, MADV_DONTNEED);
    return true;
}

template <class Function>
Function* original(const char* name) {
    return reinterpret_cast<Function*>(originalOf(name));
}

}  // namespace
}  // namespace assay::runner::hugeTables

void* operator new(std::size_t size) {
    using namespace assay::runner::hugeTables;
    static const auto usual = original<void*(std::size_t)>("_Znwm");
    void* const block = allocate(size);
    return block != nullptr ? block : usual(size);
}

void operator delete(void* memory) noexcept {
    using namespace assay::runner::hugeTables;
    static const auto usual = original<void(void*)>("_ZdlPv");
    if (!release(memory)) usual(memory);
}

void operator delete(void* memory, std::size_t size) noexcept {
    using namespace assay::runner::hugeTables;
    static const auto usual = original<void(void*, std::size_t)>("_ZdlPvm");
    if (!release(memory)) usual(memory, size);
}

#endif
