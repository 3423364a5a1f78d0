// Finds the array that a faulty access has run past. AddressSanitizer's own look-up takes a lock
// that is held while it reports, so this reads its marks on memory instead.

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "runner.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the toolchain fixes these names
extern "C" {
[[gnu::weak]] int __asan_address_is_poisoned(const volatile void*);
}

namespace assay::runner::overruns {
namespace {

constexpr std::ptrdiff_t widestGap = 256, largestArray = 8 << 20;

struct Extent {
    const char *begin = nullptr, *end = nullptr;
};

// How far one can go from there, in that direction, over memory that is poisoned or that is not.
std::ptrdiff_t lengthOfRun(const char* from, int direction, bool poisoned, std::ptrdiff_t most) {
    std::ptrdiff_t length = 0;
    while (length < most &&
           (__asan_address_is_poisoned(from + direction * length) != 0) == poisoned)
        ++length;
    return length;
}

Extent nearestArray(const char* address) {
    const std::ptrdiff_t back = lengthOfRun(address, -1, true, widestGap);
    const std::ptrdiff_t ahead = lengthOfRun(address, 1, true, widestGap);
    // An address between two arrays could be an overrun of either, so an array is named only if it
    // is within 8 bytes.
    const bool isAfter = back < ahead;
    if (back == 0 || (isAfter ? back : ahead) > 8) return {};
    const char* edge = isAfter ? address - back : address + ahead;
    const std::ptrdiff_t size = lengthOfRun(edge, isAfter ? -1 : 1, false, largestArray);
    if (size == largestArray) return {};
    return isAfter ? Extent{edge + 1 - size, edge + 1} : Extent{edge, edge + size};
}

// A frame starts with a mark and a text: a count, then "offset size length name:line" for each.
std::string_view nameOfLocal(const char* array) {
    constexpr Word frameMark = 0x41b58ab3;
    const auto* bottom = static_cast<const char*>(__builtin_frame_address(0));
    if (array < bottom || array - bottom > 1 << 30) return {};
    const char* frame = array - reinterpret_cast<std::uintptr_t>(array) % 16;
    while (frame > bottom && (*reinterpret_cast<const Word*>(frame) != frameMark ||
                              __asan_address_is_poisoned(frame) == 0))
        frame -= 16;
    if (frame <= bottom) return {};
    char* text = reinterpret_cast<char* const*>(frame)[1];
    for (long left = std::strtol(text, &text, 10); left > 0; --left) {
        const long offset = std::strtol(text, &text, 10);
        std::strtol(text, &text, 10);
        const long length = std::strtol(text, &text, 10);
        const std::string_view name(text + 1, length);
        if (frame + offset == array) return name.substr(0, name.find(':'));
        text += length + 1;
    }
    return {};
}

}  // namespace

std::array<char, 160> describe(std::string_view kind, const char* address, std::size_t accessSize) {
    std::array<char, 160> line{};
    const Extent array = kind.ends_with("flow") ? nearestArray(address) : Extent();
    if (array.begin == nullptr) return line;
    const std::string_view name = kind.starts_with("stack") ? nameOfLocal(array.begin) : "";
    const std::ptrdiff_t size = array.end - array.begin;
    const bool hasZero = std::string_view(array.begin, size).find('\0') != std::string_view::npos;
    std::snprintf(line.data(), line.size(), "%td %td %zu %d %.*s", size, address - array.begin,
                  accessSize, hasZero ? 1 : 0, static_cast<int>(name.size()), name.data());
    return line;
}

}  // namespace assay::runner::overruns
// NOLINTEND(bugprone-reserved-identifier)
