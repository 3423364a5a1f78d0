// Putting a submission's global variables back and running its initialisers again is as good as a
// new process, and far cheaper. Whatever the old ones held on the heap is abandoned.

#include <link.h>
#include <unistd.h>

#include <algorithm>

#include "runner.hpp"

namespace assay::runner::globals {
namespace {

using Initialiser = void (*)();

// Beyond this, a new process's untouched pages are cheaper than the copy.
constexpr std::size_t largestWords = std::size_t{1} << 19;
// Below this, copying is cheaper than asking which pages are in use.
constexpr std::size_t fewestZeroedWords = std::size_t{1} << 13;

Word* live = nullptr;
Word* saved = nullptr;
std::size_t words = 0;
Word* firstZeroedPage = nullptr;
const Initialiser* firstInitialiser = nullptr;
const Initialiser* initialisersEnd = nullptr;

// Not memcpy: the sanitizer would object to the guards between the variables.
void copyWords(const Word* from, volatile Word* to) {
    for (std::size_t word = 0; word < words; ++word) to[word] = from[word];
}

template <class T>
T* at(const dl_phdr_info& library, std::uintptr_t offset) {
    return reinterpret_cast<T*>(library.dlpi_addr + offset);  // NOLINT(*-no-int-to-ptr)
}

void findInitialisers(const dl_phdr_info& library, std::uintptr_t dynamic, Initialiser marker) {
    std::size_t count = 0;
    for (const auto* entry = at<const ElfW(Dyn)>(library, dynamic); entry->d_tag != DT_NULL;
         ++entry) {
        if (entry->d_tag == DT_INIT_ARRAY)
            firstInitialiser = at<const Initialiser>(library, entry->d_un.d_ptr);
        if (entry->d_tag == DT_INIT_ARRAYSZ) count = entry->d_un.d_val / sizeof(Initialiser);
    }
    initialisersEnd = firstInitialiser + count;
    firstInitialiser = std::find(firstInitialiser, initialisersEnd, marker);
}

int inspect(dl_phdr_info* library, std::size_t /*size*/, void* marker) {
    if (std::string_view(library->dlpi_name) != setup.library) return 0;
    std::uintptr_t start = 0, end = 0, earlierEnd = 0, readOnlyEnd = 0;
    for (int index = 0; index < library->dlpi_phnum; ++index) {
        const auto& segment = library->dlpi_phdr[index];
        if (segment.p_type == PT_TLS) return 1;  // Thread-local variables are out of reach.
        if (segment.p_type == PT_DYNAMIC)
            findInitialisers(*library, segment.p_vaddr, reinterpret_cast<Initialiser>(marker));
        if (segment.p_type == PT_GNU_RELRO) readOnlyEnd = segment.p_vaddr + segment.p_memsz;
        if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
        earlierEnd = end;
        start = segment.p_vaddr;
        end = start + segment.p_memsz;
        const std::uintptr_t page = ::sysconf(_SC_PAGESIZE);
        firstZeroedPage = at<Word>(*library, (start + segment.p_filesz + page - 1) / page * page);
    }
    // An earlier writable segment is harmless only if all of it becomes read-only.
    if (earlierEnd > readOnlyEnd) return 1;
    start = std::max(start, readOnlyEnd) / sizeof(Word) * sizeof(Word);
    live = at<Word>(*library, start);
    words = end > start ? (end - start + sizeof(Word) - 1) / sizeof(Word) : 0;
    return 1;
}

}  // namespace

void save(void (*marker)()) {
    if (live != nullptr) return;
    ::dl_iterate_phdr(inspect, reinterpret_cast<void*>(marker));
    const bool hasTables = words > 0 && firstZeroedPage + fewestZeroedWords < live + words;
    if (hasTables) zeroedPages::locate(firstZeroedPage, live + words);
    if (!setup.mayReuseWorker || words == 0 || firstInitialiser == initialisersEnd) return;
    if (hasTables) {
        if (!zeroedPages::save()) return;
        words = firstZeroedPage - live;
    }
    if (words > largestWords) return;
    saved = static_cast<Word*>(uncountedMemory(words * sizeof(Word)));
    if (saved == nullptr) return;
    copyWords(live, saved);
}

bool canBeReset() { return saved != nullptr; }

void reset() {
    copyWords(saved, live);
    zeroedPages::reset();
    for (const Initialiser* next = firstInitialiser; next != initialisersEnd; ++next) (*next)();
}

}  // namespace assay::runner::globals
