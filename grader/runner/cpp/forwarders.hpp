#pragma once

// Part of hooks.cpp, and so of each submission, so that only its own calls of the library
// come here. These functions are weak, so a student's own of the same name wins.

#include <cstdarg>
#include <cstddef>

#include "charged.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// misc-definitions-in-headers): the library's names
#define ASSAY_WEAK [[gnu::weak, gnu::visibility("hidden")]]

// Words go in registers, so one signature passes on any of the real ones.
#define ASSAY_FORWARD_TO(name, target)                                      \
    long target(long, long, long, long);                                    \
    ASSAY_WEAK long forward_##name(long, long, long, long) __asm__(#name);  \
    long forward_##name(long first, long second, long third, long fourth) { \
        return target(first, second, third, fourth);                        \
    }
#define ASSAY_FORWARD(name) ASSAY_FORWARD_TO(name, assay_charged_##name)

extern "C" {

ASSAY_FOR_CHARGED(ASSAY_FORWARD)
ASSAY_FORWARD_TO(dlsym, assayFindSymbol)

int printTo(char* to, const char* pattern, std::va_list values) __asm__("assay_charged_vsprintf");
int printAtMost(char* to, std::size_t most, const char* pattern,
                std::va_list values) __asm__("assay_charged_vsnprintf");

ASSAY_WEAK int sprintf(char* to, const char* pattern, ...) {
    std::va_list values;
    va_start(values, pattern);
    const int length = printTo(to, pattern, values);
    va_end(values);
    return length;
}

ASSAY_WEAK int snprintf(char* to, std::size_t most, const char* pattern, ...) {
    std::va_list values;
    va_start(values, pattern);
    const int length = printAtMost(to, most, pattern, values);
    va_end(values);
    return length;
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// misc-definitions-in-headers)
