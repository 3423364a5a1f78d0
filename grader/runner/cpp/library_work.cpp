// Charges the functions of charged.hpp for the bytes that they have to look at, whatever the C
// library's own method. Each is called first, so that the sanitizer checks its arguments.

#include <strings.h>

#include <cctype>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <cwchar>
#include <functional>
#include <string>

#include "runner.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, *-insecureAPI.*)
namespace assay::runner::libraryWork {
namespace {

using Size = std::size_t;
using Text = const char*;
using Wide = const wchar_t*;
constexpr Size anyLength = SIZE_MAX;

template <class Character = char, class Result>
Result charged(Size count, Result result) {
    meter::chargeBytes(count * sizeof(Character));
    return result;
}

template <class Character>
Size lengthOf(const Character* text) {
    return std::char_traits<Character>::length(text);
}

template <class Character>
Size spanned(Size count) {
    return charged<Character>(count, count);
}

/// A search goes as far as what it found, or through all of the text.
template <class Character>
const Character* searched(const Character* text, const Character* found) {
    return charged<Character>(found != nullptr ? found - text : lengthOf(text), found);
}

template <class Character>
const Character* searched(const Character* block, Size size, const void* found) {
    const auto* place = static_cast<const Character*>(found);
    return charged<Character>(place != nullptr ? place - block : size, place);
}

template <class Character>
const Character* searchedFor(const Character* text, const Character* part, const Character* found) {
    return charged<Character>(found != nullptr ? lengthOf(part) : 0, searched(text, found));
}

template <class Character>
int comparedBlocks(const Character* left, const Character* right, Size size, int order) {
    Size same = order == 0 ? size : 0;
    while (same < size && left[same] == right[same]) ++same;
    return charged<Character>(same, order);
}

template <class Character, class Fold = std::identity>
int compared(const Character* left, const Character* right, Size most, int order, Fold fold = {}) {
    Size same = 0;
    while (same < most && left[same] != 0 && fold(left[same]) == fold(right[same])) ++same;
    return charged<Character>(same, order);
}

int lowered(char letter) { return std::tolower(static_cast<unsigned char>(letter)); }

/// For a function that goes through all of the text that it returns.
template <class Character>
Character* made(Character* text) {
    return charged<Character>(text != nullptr ? lengthOf(text) : 0, text);
}

int printed(int length) { return charged(std::max(length, 0), length); }

}  // namespace

#define ASSAY_CHARGED(name, parameters, ...) \
    extern "C" auto assay_charged_##name parameters->decltype(__VA_ARGS__) { return __VA_ARGS__; }

// clang-format off
ASSAY_CHARGED(strlen, (Text text), spanned<char>(::strlen(text)))
ASSAY_CHARGED(strnlen, (Text text, Size most), spanned<char>(::strnlen(text, most)))
ASSAY_CHARGED(wcslen, (Wide text), spanned<wchar_t>(::wcslen(text)))
ASSAY_CHARGED(strspn, (Text text, Text set), spanned<char>(::strspn(text, set)))
ASSAY_CHARGED(strcspn, (Text text, Text set), spanned<char>(::strcspn(text, set)))
ASSAY_CHARGED(wcsspn, (Wide text, Wide set), spanned<wchar_t>(::wcsspn(text, set)))
ASSAY_CHARGED(wcscspn, (Wide text, Wide set), spanned<wchar_t>(::wcscspn(text, set)))

ASSAY_CHARGED(memchr, (Text block, int byte, Size size), searched(block, size, ::memchr(block, byte, size)))
ASSAY_CHARGED(rawmemchr, (Text block, int byte), searched(block, 0, ::rawmemchr(block, byte)))
ASSAY_CHARGED(wmemchr, (Wide block, wchar_t one, Size size), searched(block, size, ::wmemchr(block, one, size)))
ASSAY_CHARGED(strchr, (Text text, int one), searched(text, ::strchr(text, one)))
ASSAY_CHARGED(index, (Text text, int one), assay_charged_strchr(text, one))
ASSAY_CHARGED(strchrnul, (Text text, int one), searched(text, ::strchrnul(text, one)))
ASSAY_CHARGED(wcschr, (Wide text, wchar_t one), searched(text, ::wcschr(text, one)))
ASSAY_CHARGED(strrchr, (Text text, int one), charged(::strlen(text), ::strrchr(text, one)))
ASSAY_CHARGED(rindex, (Text text, int one), assay_charged_strrchr(text, one))
ASSAY_CHARGED(wcsrchr, (Wide text, wchar_t one), charged<wchar_t>(::wcslen(text), ::wcsrchr(text, one)))
ASSAY_CHARGED(strpbrk, (Text text, Text set), searched(text, ::strpbrk(text, set)))
ASSAY_CHARGED(wcspbrk, (Wide text, Wide set), searched(text, ::wcspbrk(text, set)))
ASSAY_CHARGED(strstr, (Text text, Text part), searchedFor(text, part, ::strstr(text, part)))
ASSAY_CHARGED(strcasestr, (Text text, Text part), searchedFor(text, part, ::strcasestr(text, part)))
ASSAY_CHARGED(wcsstr, (Wide text, Wide part), searchedFor(text, part, ::wcsstr(text, part)))
ASSAY_CHARGED(memmem, (Text block, Size size, Text part, Size length),
              charged(length, searched(block, size, ::memmem(block, size, part, length))))
ASSAY_CHARGED(strtok, (char* text, Text set), made(::strtok(text, set)))
ASSAY_CHARGED(strtok_r, (char* text, Text set, char** rest), made(::strtok_r(text, set, rest)))
ASSAY_CHARGED(strsep, (char** rest, Text set), made(::strsep(rest, set)))

ASSAY_CHARGED(memcmp, (Text left, Text right, Size size), comparedBlocks(left, right, size, ::memcmp(left, right, size)))
ASSAY_CHARGED(bcmp, (Text left, Text right, Size size), assay_charged_memcmp(left, right, size))
ASSAY_CHARGED(wmemcmp, (Wide left, Wide right, Size size), comparedBlocks(left, right, size, ::wmemcmp(left, right, size)))
ASSAY_CHARGED(strcmp, (Text left, Text right), compared(left, right, anyLength, ::strcmp(left, right)))
ASSAY_CHARGED(strcoll, (Text left, Text right), compared(left, right, anyLength, ::strcoll(left, right)))
ASSAY_CHARGED(wcscmp, (Wide left, Wide right), compared(left, right, anyLength, ::wcscmp(left, right)))
ASSAY_CHARGED(strncmp, (Text left, Text right, Size most), compared(left, right, most, ::strncmp(left, right, most)))
ASSAY_CHARGED(wcsncmp, (Wide left, Wide right, Size most), compared(left, right, most, ::wcsncmp(left, right, most)))
ASSAY_CHARGED(strcasecmp, (Text left, Text right), compared(left, right, anyLength, ::strcasecmp(left, right), lowered))
ASSAY_CHARGED(strncasecmp, (Text left, Text right, Size most),
              compared(left, right, most, ::strncasecmp(left, right, most), lowered))

ASSAY_CHARGED(strcpy, (char* to, Text from), made(::strcpy(to, from)))
ASSAY_CHARGED(stpcpy, (char* to, Text from), searched(to, ::stpcpy(to, from)))
ASSAY_CHARGED(wcscpy, (wchar_t* to, Wide from), made(::wcscpy(to, from)))
ASSAY_CHARGED(strcat, (char* to, Text from), made(::strcat(to, from)))
ASSAY_CHARGED(wcscat, (wchar_t* to, Wide from), made(::wcscat(to, from)))
ASSAY_CHARGED(strncat, (char* to, Text from, Size most), made(::strncat(to, from, most)))
ASSAY_CHARGED(wcsncat, (wchar_t* to, Wide from, Size most), made(::wcsncat(to, from, most)))
ASSAY_CHARGED(strdup, (Text text), made(::strdup(text)))
ASSAY_CHARGED(strndup, (Text text, Size most), made(::strndup(text, most)))
ASSAY_CHARGED(wcsdup, (Wide text), made(::wcsdup(text)))
ASSAY_CHARGED(strncpy, (char* to, Text from, Size size), charged(size, ::strncpy(to, from, size)))
ASSAY_CHARGED(stpncpy, (char* to, Text from, Size size), charged(size, ::stpncpy(to, from, size)))
ASSAY_CHARGED(wcsncpy, (wchar_t* to, Wide from, Size size), charged<wchar_t>(size, ::wcsncpy(to, from, size)))
ASSAY_CHARGED(mempcpy, (char* to, Text from, Size size), charged(size, static_cast<char*>(::memcpy(to, from, size)) + size))
ASSAY_CHARGED(memccpy, (char* to, Text from, int last, Size size), searched(to, size, ::memccpy(to, from, last, size)))
ASSAY_CHARGED(bcopy, (Text from, char* to, Size size), charged(size, ::memmove(to, from, size)))
ASSAY_CHARGED(bzero, (char* to, Size size), charged(size, ::memset(to, 0, size)))
ASSAY_CHARGED(wmemcpy, (wchar_t* to, Wide from, Size size), charged<wchar_t>(size, ::wmemcpy(to, from, size)))
ASSAY_CHARGED(wmemmove, (wchar_t* to, Wide from, Size size), charged<wchar_t>(size, ::wmemmove(to, from, size)))
ASSAY_CHARGED(wmemset, (wchar_t* to, wchar_t one, Size size), charged<wchar_t>(size, ::wmemset(to, one, size)))
ASSAY_CHARGED(vsprintf, (char* to, Text pattern, std::va_list values), printed(::vsprintf(to, pattern, values)))
ASSAY_CHARGED(vsnprintf, (char* to, Size most, Text pattern, std::va_list values),
              printed(::vsnprintf(to, most, pattern, values)))
ASSAY_CHARGED(_ZSt11_Hash_bytesPKvmm, (Text block, Size size, Size seed), charged(size, std::_Hash_bytes(block, size, seed)))
// clang-format on

extern "C" const void* assay_charged_memrchr(Text block, int byte, Size size) {
    const auto* found = static_cast<Text>(::memrchr(block, byte, size));
    return charged(found != nullptr ? block + size - found : size, found);
}

}  // namespace assay::runner::libraryWork
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, *-insecureAPI.*)
