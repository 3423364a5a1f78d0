// Finds the blocks that a test left with nothing pointing to them, as LeakSanitizer would if it
// could run in the sandbox. A count of bytes would not do: frameworks and static tables keep
// theirs.

#include <link.h>
#include <pthread.h>
#include <sys/mman.h>

#include <atomic>
#include <climits>
#include <cstdlib>
#include <iostream>
#include <map>

#include "driver.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, *-no-int-to-ptr): the sanitizer's name; raw memory
extern "C" {
[[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*,
                                                                     std::size_t),
                                                            void (*)(const volatile void*));
[[gnu::weak]] extern char assayFrameworkBegin, assayFrameworkEnd;  // see prebuilt_catch.ld
}

namespace assay::suite::leaks {
namespace {

using Address = std::uintptr_t;

struct Block {
    std::size_t size;
    std::uint64_t number;  ///< 0 if it is older than the test
    bool isReached;
    std::pair<const Address, Block>* nextToScan;
};

// The table lies outside the heap that it describes, where nothing is scanned.
template <class T>
struct Unscanned {
    using value_type = T;
    union Slot {
        Slot* next;
        alignas(T) char bytes[sizeof(T)];  // NOLINT(*-avoid-c-arrays)
    };
    static inline Slot* spare = nullptr;

    Unscanned() = default;
    template <class Other>
    explicit Unscanned(const Unscanned<Other>& /*other*/) {}

    T* allocate(std::size_t /*one*/) {
        constexpr std::size_t count = 4096;
        if (spare == nullptr) {
            void* memory = ::mmap(nullptr, count * sizeof(Slot), PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            if (memory == MAP_FAILED) std::abort();
            spare = static_cast<Slot*>(memory);
            for (std::size_t index = 0; index + 1 < count; ++index)
                spare[index].next = spare + index + 1;
        }
        Slot* slot = spare;
        spare = slot->next;
        return reinterpret_cast<T*>(slot);
    }
    void deallocate(T* memory, std::size_t /*one*/) {
        auto* slot = reinterpret_cast<Slot*>(memory);
        slot->next = spare;
        spare = slot;
    }
};

// Past this many the table would take more memory than the blocks, and leaks go unjudged.
constexpr std::size_t mostBlocks = 1'000'000;

using Table = std::map<Address, Block, std::less<>, Unscanned<std::pair<const Address, Block>>>;
Table* blocks = nullptr;
std::atomic_flag busy = ATOMIC_FLAG_INIT;
bool isCounting = false, isComplete = true;
std::uint64_t allocations = 0, stopAt = 0;
Table::value_type* toScan = nullptr;

struct Lock {
    Lock() {
        while (busy.test_and_set(std::memory_order_acquire)) {
        }
    }
    ~Lock() { busy.clear(std::memory_order_release); }
};

void onAllocate(const volatile void* memory, std::size_t size) {
    {
        const Lock lock;
        const std::uint64_t number = isCounting ? ++allocations : 0;
        isComplete = isComplete && blocks->size() < mostBlocks;
        if (isComplete)
            (*blocks)[reinterpret_cast<Address>(memory)] = {size, number, false, nullptr};
        if (stopAt == 0 || number != stopAt) return;
    }
    services->stopHere();
}

void onFree(const volatile void* memory) {
    const Lock lock;
    if (isComplete) blocks->erase(reinterpret_cast<Address>(memory));
}

void scan(Address start, std::size_t size) {
    for (Address at = (start + 7) / 8 * 8; at + 8 <= start + size; at += 8) {
        const Address word = *reinterpret_cast<const volatile Address*>(at);
        if (word < blocks->begin()->first) continue;
        Table::value_type& found = *std::prev(blocks->upper_bound(word));
        if (found.second.isReached || word > found.first + found.second.size) continue;
        found.second.isReached = true;
        found.second.nextToScan = toScan;
        toScan = &found;
    }
}

int scanGlobals(dl_phdr_info* library, std::size_t /*size*/, void* /*unused*/) {
    // The runner and the sanitizer have large tables, of addresses that they only watch.
    // The stand-ins for missing symbols cannot be read.
    const std::string_view name = library->dlpi_name;
    if (name.empty() || name.find("san.so") != name.npos || name.find("missing.so") != name.npos)
        return 0;
    for (int index = 0; index < library->dlpi_phnum; ++index) {
        const auto& segment = library->dlpi_phdr[index];
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0)
            scan(library->dlpi_addr + segment.p_vaddr, segment.p_memsz);
        if (segment.p_type != PT_TLS || library->dlpi_tls_data == nullptr) continue;
        // A thread's variables may themselves be in a block, which only the loader points to.
        scan(reinterpret_cast<Address>(&library->dlpi_tls_data), sizeof(Address));
        scan(reinterpret_cast<Address>(library->dlpi_tls_data), segment.p_memsz);
    }
    return 0;
}

}  // namespace

void watchHeap() {
    blocks = new Table;
    __sanitizer_install_malloc_and_free_hooks(onAllocate, onFree);
}

void start(std::uint64_t stopAtAllocation) {
    stopAt = stopAtAllocation;
    isCounting = true;
}

void find(Record& record) {
    const Lock lock;
    if (!isComplete || blocks->empty()) return;
    for (auto& [address, block] : *blocks) {
        if (block.number == 0) scan(address, block.size);
    }
    ::dl_iterate_phdr(scanGlobals, nullptr);
    // GoogleTest keeps its traces and its order of mock calls under such keys.
    for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; ++key) {
        const void* const value = ::pthread_getspecific(key);
        scan(reinterpret_cast<Address>(&value), sizeof value);
    }
    const auto framework = reinterpret_cast<Address>(&assayFrameworkBegin);
    scan(framework, reinterpret_cast<Address>(&assayFrameworkEnd) - framework);
    // The standard streams may lie in the runner, which is not scanned, and each owns a locale.
    for (const std::ostream* stream : {&std::cout, &std::cerr, &std::clog})
        scan(reinterpret_cast<Address>(stream), sizeof *stream);
    scan(reinterpret_cast<Address>(&std::cin), sizeof std::cin);
    while (toScan != nullptr) {
        const Table::value_type& next = *toScan;
        toScan = next.second.nextToScan;
        scan(next.first, next.second.size);
    }
    for (const auto& [address, block] : *blocks) {
        if (block.isReached || block.number == 0) continue;
        record.leakedBytes += block.size;
        if (record.leakedAllocation == 0 || block.number < record.leakedAllocation)
            record.leakedAllocation = block.number;
    }
}

}  // namespace assay::suite::leaks
// NOLINTEND(bugprone-reserved-identifier, *-no-int-to-ptr)
