#pragma once

/// The library's functions whose work depends on a size. forwarders.hpp sends a submission's calls
/// of each to `assay_charged_<name>` in library_work.cpp. All take at most four words.
// clang-format off
#define ASSAY_FOR_CHARGED(DO) \
    DO(strlen) DO(strnlen) DO(wcslen) \
    DO(memchr) DO(memrchr) DO(rawmemchr) DO(wmemchr) DO(strchr) DO(index) DO(strchrnul) DO(wcschr) \
    DO(strrchr) DO(rindex) DO(wcsrchr) DO(strpbrk) DO(wcspbrk) \
    DO(strspn) DO(strcspn) DO(wcsspn) DO(wcscspn) DO(strtok) DO(strtok_r) DO(strsep) \
    DO(strstr) DO(strcasestr) DO(wcsstr) DO(memmem) \
    DO(memcmp) DO(bcmp) DO(wmemcmp) DO(strcmp) DO(strcoll) DO(wcscmp) DO(strncmp) DO(wcsncmp) \
    DO(strcasecmp) DO(strncasecmp) \
    DO(strcpy) DO(stpcpy) DO(wcscpy) DO(strcat) DO(wcscat) DO(strncat) DO(wcsncat) \
    DO(strdup) DO(strndup) DO(wcsdup) DO(strncpy) DO(stpncpy) DO(wcsncpy) \
    DO(mempcpy) DO(memccpy) DO(bcopy) DO(bzero) DO(wmemcpy) DO(wmemmove) DO(wmemset) \
    DO(vsprintf) DO(vsnprintf) DO(_ZSt11_Hash_bytesPKvmm)
// clang-format on
