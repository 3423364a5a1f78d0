// What a whole program leaves on the heap. The library's own blocks, such as an open file's buffer,
// are no leak; nor is what local variables still point to when the program calls `exit`.

#include <link.h>

#include <cstring>

#include "runner.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, *-no-int-to-ptr): it reads memory as words
extern "C" {
int __sanitizer_get_ownership(const volatile void*);
std::size_t __sanitizer_get_allocated_size(const volatile void*);
}

namespace assay::runner::programHeap {
namespace {

/// The blocks that can be reached from some memory, through pointers to their starts.
class HeldBlocks {
public:
    void addFrom(const void* begin, const void* end) {
        if (slots_ == nullptr) return;
        std::size_t next = count_;
        scan(begin, end);
        for (; next < count_; ++next) {
            const auto* block = reinterpret_cast<const char*>(found()[next]);
            const std::size_t size = __sanitizer_get_allocated_size(block);
            bytes += static_cast<std::int64_t>(size);
            leaks::noteFree(block);
            scan(block, block + size);
        }
    }

    std::int64_t bytes = 0;

private:
    static constexpr std::size_t slotCount = std::size_t{1} << 23, mostBlocks = slotCount / 2;

    Word* found() const { return slots_ + slotCount; }

    void scan(const void* begin, const void* end) {
        const auto* last = static_cast<const Word*>(end);
        for (const auto* word = static_cast<const Word*>(begin); word + 1 <= last; ++word) {
            if (*word == 0 || *word % sizeof(Word) != 0 || count_ == mostBlocks ||
                __sanitizer_get_ownership(reinterpret_cast<void*>(*word)) == 0)
                continue;
            std::size_t slot = *word / 16 % slotCount;
            while (slots_[slot] != 0 && slots_[slot] != *word) slot = (slot + 1) % slotCount;
            if (slots_[slot] == 0) slots_[slot] = found()[count_++] = *word;
        }
    }

    Word* slots_ = static_cast<Word*>(uncountedMemory((slotCount + mostBlocks) * sizeof(Word)));
    std::size_t count_ = 0;
};

int addLibrary(dl_phdr_info* library, std::size_t /*size*/, void* held) {
    if (std::strstr(library->dlpi_name, "/libc.so") == nullptr &&
        std::strstr(library->dlpi_name, "/libstdc++.so") == nullptr)
        return 0;
    for (int index = 0; index < library->dlpi_phnum; ++index) {
        const auto& segment = library->dlpi_phdr[index];
        if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
        const Word start = library->dlpi_addr + segment.p_vaddr;
        static_cast<HeldBlocks*>(held)->addFrom(reinterpret_cast<void*>(start & ~Word{7}),
                                                reinterpret_cast<void*>(start + segment.p_memsz));
    }
    return 0;
}

}  // namespace

std::int64_t bytesHeld(const void* root, const void* mainsCaller) {
    HeldBlocks held;
    ::dl_iterate_phdr(addLibrary, &held);
    const auto address = reinterpret_cast<Word>(root);
    held.addFrom(&address, &address + 1);
    if (mainsCaller != nullptr) held.addFrom(__builtin_frame_address(0), mainsCaller);
    return held.bytes;
}

}  // namespace assay::runner::programHeap
// NOLINTEND(bugprone-reserved-identifier, *-no-int-to-ptr)
