// Large global tables start as untouched pages of zeros, of which a small input uses few. Only the
// pages in use are cleared between calls.

#include <sys/mman.h>
#include <unistd.h>

#include "runner.hpp"

namespace assay::runner::zeroedPages {
namespace {

// Clearing a page is cheaper than having it back from the kernel, if the next call uses it again.
constexpr std::size_t mostBytesKept = std::size_t{32} << 20;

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

}  // namespace

bool save(Word* start, const Word* end) {
    first = start;
    pageBytes = ::sysconf(_SC_PAGESIZE);
    pageCount = ((end - start) * sizeof(Word) + pageBytes - 1) / pageBytes;
    resident = static_cast<unsigned char*>(uncountedMemory(pageCount));
    if (resident == nullptr || !findResidentPages()) return false;
    for (std::size_t page = 0; page < pageCount; ++page) {
        for (Word* word = pageAt(page); isResident(page) && word != pageAt(page + 1); ++word) {
            if (*word == 0) continue;
            if (setCount == setWords.size()) return false;
            setWords[setCount++] = {word, *word};
        }
    }
    return true;
}

void reset() {
    if (pageCount == 0) return;
    const bool known = findResidentPages();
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
