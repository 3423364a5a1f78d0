/* Microsoft's functions whose names end in _s, for a program that was written in Visual Studio. */
#ifndef ASSAY_MICROSOFT_H
#define ASSAY_MICROSOFT_H

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ASSAY_MICROSOFT static __inline__ __attribute__((unused, no_instrument_function))

typedef int errno_t;
typedef size_t rsize_t;
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _TRUNCATE ((size_t)-1) /* NOLINT(bugprone-reserved-identifier): Microsoft's name */
#define printf_s printf
#define fprintf_s fprintf
#define strnlen_s strnlen
#define strtok_s strtok_r

/* Makes a format for scanf, in which the size after each text's buffer has become its width. */
ASSAY_MICROSOFT void assay_plain_format(const char* format, va_list given, char* plain,
                                        void** targets) {
    const char* const full = plain + 1000;
    void** const last = targets + 16;
    while (*format != '\0' && plain < full) {
        const char *start, *end;
        *plain++ = *format++;
        if (format[-1] != '%') continue;
        start = format;
        end = start + strspn(start, "*0123456789hlLjzt");
        if (*end == '\0') break;
        if (*end == '%') *plain++ = *format++;
        if (*end == '%' || *start == '*' || targets == last) continue;
        *targets++ = va_arg(given, void*);
        if (*end == 's' || *end == '[' || *end == 'c') {
            const unsigned size = va_arg(given, unsigned);
            if (*end != 'c' && start == end && size > 1 && size < 100000000)
                plain += sprintf(plain, "%u", size - 1);
        }
    }
    *plain = '\0';
}

#define ASSAY_SCAN(call)                                                                     \
    char plain[1024];                                                                        \
    void* to[16] = {0};                                                                      \
    va_list given;                                                                           \
    va_start(given, format);                                                                 \
    assay_plain_format(format, given, plain, to);                                            \
    va_end(given);                                                                           \
    return call plain, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9],    \
           to[10], to[11], to[12], to[13], to[14], to[15])
#define ASSAY_FROM_INPUT scanf(
#define ASSAY_FROM_FILE fscanf(file,
#define ASSAY_FROM_TEXT sscanf(text,

ASSAY_MICROSOFT int scanf_s(const char* format, ...) { ASSAY_SCAN(ASSAY_FROM_INPUT); }
ASSAY_MICROSOFT int fscanf_s(FILE* file, const char* format, ...) { ASSAY_SCAN(ASSAY_FROM_FILE); }
ASSAY_MICROSOFT int sscanf_s(const char* text, const char* format, ...) {
    ASSAY_SCAN(ASSAY_FROM_TEXT);
}

ASSAY_MICROSOFT char* gets_s(char* line, size_t size) {
    size_t length = 0;
    int next;
    while ((next = getchar()) != EOF && next != '\n') {
        if (length + 1 >= size) abort();
        line[length++] = (char)next;
    }
    line[length] = '\0';
    return next == EOF && length == 0 ? NULL : line;
}

ASSAY_MICROSOFT errno_t fopen_s(FILE** file, const char* name, const char* mode) {
    *file = fopen(name, mode);
    return *file != NULL ? 0 : errno;
}

/* Like Microsoft's, these end the program if the result does not fit. */
ASSAY_MICROSOFT errno_t memcpy_s(void* to, size_t size, const void* from, size_t count) {
    if (count > size) abort();
    memcpy(to, from, count);
    return 0;
}

ASSAY_MICROSOFT errno_t strncpy_s(char* to, size_t size, const char* from, size_t most) {
    size_t length = 0;
    if (most == _TRUNCATE) most = size - 1;
    while (length < most && from[length] != '\0') ++length;
    if (length >= size) abort();
    memcpy(to, from, length);
    to[length] = '\0';
    return 0;
}

ASSAY_MICROSOFT errno_t strncat_s(char* to, size_t size, const char* from, size_t most) {
    return strncpy_s(to + strlen(to), size - strlen(to), from, most);
}

ASSAY_MICROSOFT errno_t strcpy_s(char* to, size_t size, const char* from) {
    return strncpy_s(to, size, from, strlen(from));
}

ASSAY_MICROSOFT errno_t strcat_s(char* to, size_t size, const char* from) {
    return strncat_s(to, size, from, strlen(from));
}

ASSAY_MICROSOFT int sprintf_s(char* to, size_t size, const char* format, ...) {
    int length;
    va_list given;
    va_start(given, format);
    length = vsnprintf(to, size, format, given);
    va_end(given);
    if (length >= 0 && (size_t)length >= size) abort();
    return length;
}

/* In C++, an array's size may be left out. */
#ifdef __cplusplus
template <size_t size>
char* gets_s(char (&line)[size]) {
    return gets_s(line, size);
}
template <size_t size>
errno_t strcpy_s(char (&to)[size], const char* from) {
    return strcpy_s(to, size, from);
}
template <size_t size>
errno_t strcat_s(char (&to)[size], const char* from) {
    return strcat_s(to, size, from);
}
template <size_t size>
errno_t strncpy_s(char (&to)[size], const char* from, size_t most) {
    return strncpy_s(to, size, from, most);
}
template <size_t size>
errno_t strncat_s(char (&to)[size], const char* from, size_t most) {
    return strncat_s(to, size, from, most);
}
template <size_t size, class... Values>
int sprintf_s(char (&to)[size], const char* format, Values... values) {
    return sprintf_s(to, size, format, values...);
}
#endif

#endif
