// For the build of a program in which nothing is checked: an array whose size is known only as it
// runs has zeroed room after its end, so that a small overrun meets nothing else.

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace {

// A size that is absurd stays so.
std::size_t withSpareRoom(std::size_t size) { return std::max(size, size + 64); }

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the linker fixes these names
extern "C" {

void* __wrap_malloc(std::size_t size) { return std::malloc(withSpareRoom(size)); }

void* __wrap_calloc(std::size_t count, std::size_t size) {
    std::size_t bytes = 0;
    return __builtin_mul_overflow(count, size, &bytes) ? nullptr
                                                       : std::calloc(withSpareRoom(bytes), 1);
}

void* __wrap_realloc(void* block, std::size_t size) {
    return std::realloc(block, size == 0 ? 0 : withSpareRoom(size));
}

void* __wrap__Znam(std::size_t size) { return ::operator new[](withSpareRoom(size)); }

// Called for a local array of variable size, which the compiler has rounded up and given a guard.
void __wrap___asan_alloca_poison(char* array, std::size_t size) {
    constexpr std::size_t guard = 32;
    if (size < std::size_t{1} << 32) std::memset(array + size, 0, -size % guard + guard);
}
}
// NOLINTEND(bugprone-reserved-identifier)
