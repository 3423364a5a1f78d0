// Large global tables start as untouched pages of zeros, of which a small input uses few. Only the
// pages in use are cleared between calls.

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "runner.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the toolchain fixes this name
extern "C" [[gnu::weak]] void* __asan_region_is_poisoned(void*, std::size_t);

namespace assay::runner::zeroedPages {
namespace {

// Clearing a page is cheaper than having it back from the kernel, if the next call uses it again.
constexpr std::size_t mostBytesKept = std::size_t{32} << 20;

// Below this, writing zeros is cheaper than giving the pages back.
constexpr std::size_t fewestBytesGivenBack = std::size_t{4} << 20;

struct SetWord {
    volatile Word* place;
    Word value;
};

Word* first = nullptr;
std::size_t pageBytes = 0, pageCount = 0;
unsigned char* resident = nullptr;
// What was set before the submission's own initialisers ran: the sanitizer's marks, as a rule.
std::array<SetWord, 256> setWords;
std::size_t setCount = 0;

Word* pageAt(std::size_t page) { return first + page * (pageBytes / sizeof(Word)); }

bool findResidentPages() { return ::mincore(first, pageCount * pageBytes, resident) == 0; }

bool isResident(std::size_t page) { return (resident[page] & 1) != 0; }

void useLargePages() { ::madvise(first, pageCount * pageBytes, MADV_HUGEPAGE); }

// Code that fills nearly all of its tables will do so again, and large pages come back far sooner.
void adviseLargePages() {
    const std::size_t used =
        std::count_if(resident, resident + pageCount, [](unsigned char page) { return page & 1; });
    if (used * pageBytes <= mostBytesKept || used <= pageCount - pageCount / 16) return;
    setup.exchange->fillsItsTables = true;
    useLargePages();
}

}  // namespace

void locate(Word* start, const Word* end) {
    first = start;
    pageBytes = ::sysconf(_SC_PAGESIZE);
    pageCount = ((end - start) * sizeof(Word) + pageBytes - 1) / pageBytes;
}

bool clear(void* memory, std::size_t size) {
    if (size < fewestBytesGivenBack || pageCount == 0) return false;
    // A table may begin in the page before the first.
    const auto address = reinterpret_cast<std::uintptr_t>(memory);
    const std::size_t head = (pageBytes - address % pageBytes) % pageBytes;
    const std::size_t whole = (size - head) / pageBytes * pageBytes;
    const std::size_t offset = address + head - reinterpret_cast<std::uintptr_t>(first);
    if (offset > pageCount * pageBytes || whole > pageCount * pageBytes - offset) return false;
    if (__asan_region_is_poisoned == nullptr) return false;  // under ThreadSanitizer
    // The guards between global variables never move, so one look at a table is enough.
    static thread_local std::pair<void*, std::size_t> sound;
    if (sound != std::pair(memory, size) && __asan_region_is_poisoned(memory, size) != nullptr)
        return false;
    sound = {memory, size};
    auto* bytes = static_cast<char*>(memory);
    if (::madvise(bytes + head, whole, MADV_DONTNEED) != 0) return false;
    std::memset(bytes, 0, head);
    std::memset(bytes + head + whole, 0, size - head - whole);
    return true;
}

bool save() {
    resident = static_cast<unsigned char*>(uncountedMemory(pageCount));
    if (resident == nullptr || !findResidentPages()) return false;
    for (std::size_t page = 0; page < pageCount; ++page) {
        for (Word* word = pageAt(page); isResident(page) && word != pageAt(page + 1); ++word) {
            if (*word == 0) continue;
            if (setCount == setWords.size()) return false;
            setWords[setCount++] = {word, *word};
        }
    }
    if (setup.exchange->fillsItsTables) useLargePages();
    return true;
}

void reset() {
    if (resident == nullptr) return;
    const bool known = findResidentPages();
    if (known) adviseLargePages();
    std::size_t kept = 0;
    for (std::size_t page = 0; page < pageCount;) {
        const auto keeps = [&](std::size_t one) {
            return known && isResident(one) && kept < mostBytesKept;
        };
        const std::size_t from = page++;
        if (keeps(from)) {
            for (volatile Word* word = pageAt(from); word != pageAt(page); ++word) *word = 0;
            kept += pageBytes;
            continue;
        }
        // A page that is not resident may still hold something, in swap.
        while (page < pageCount && !keeps(page)) ++page;
        if (::madvise(pageAt(from), (page - from) * pageBytes, MADV_DONTNEED) != 0)
            stopCall(Ending::RunnerFault, "global variables could not be cleared");
    }
    for (std::size_t index = 0; index < setCount; ++index)
        *setWords[index].place = setWords[index].value;
}

}  // namespace assay::runner::zeroedPages
