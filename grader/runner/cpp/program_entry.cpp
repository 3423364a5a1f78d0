// Linked into a submission that is a whole program, and not into the runner. The library's
// functions here are weak, so a student's own of the same name wins.

#include <cstdarg>

// NOLINTBEGIN(bugprone-reserved-identifier): the C library fixes these names
extern "C" {

// C++ may not call main by its name.
int studentMain(int count, char** arguments, char** environment) __asm__("main");

int assaySystem(const char* command);
int assayScanned(int result, const char* pattern, const void* caller);

// Which of these a call of scanf means depends on the standard and on the library's version.
int plainScan(const char* pattern, std::va_list targets) __asm__("vscanf");
int __isoc99_vscanf(const char* pattern, std::va_list targets);
[[gnu::weak]] int __isoc23_vscanf(const char* pattern, std::va_list targets);

// The name is `protocol::programFunction`.
int assay_bound_assay_program(int count, char** arguments, char** environment) {
    return studentMain(count, arguments, environment);
}

[[gnu::weak]] int system(const char* command) { return assaySystem(command); }

#define ASSAY_WATCH_SCAN(name, original)                                   \
    [[gnu::weak]] int name(const char* pattern, ...) {                     \
        std::va_list targets;                                              \
        va_start(targets, pattern);                                        \
        const int result = original(pattern, targets);                     \
        va_end(targets);                                                   \
        return assayScanned(result, pattern, __builtin_return_address(0)); \
    }

ASSAY_WATCH_SCAN(scanf, plainScan)
ASSAY_WATCH_SCAN(__isoc99_scanf, __isoc99_vscanf)
ASSAY_WATCH_SCAN(__isoc23_scanf, __isoc23_vscanf)
}
// NOLINTEND(bugprone-reserved-identifier)
