/* Preloaded into a test program, so that an answer which calls exit(0) does not pass it. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT and dladdr */
#include <dlfcn.h>
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pid_t test;

__attribute__((constructor)) static void start(void) {
    test = getpid();
    unsetenv("LD_PRELOAD");
    /* What was printed before a crash must not be lost in a buffer. */
    setvbuf(stdout, NULL, _IOLBF, 0);
}

/* The C library is what calls main. A sanitizer may add frames of its own before the caller's. */
static int isMain(const void* caller) {
    void* frames[8];
    const int count = backtrace(frames, 8);
    for (int at = 0; at + 1 < count; ++at) {
        Dl_info outer;
        if (frames[at] == caller && dladdr(frames[at + 1], &outer) != 0)
            return strstr(outer.dli_fname, "/libc.so") != NULL;
    }
    return 0;
}

/* Returning from main does not come here. The test's main may call it, and so may a child. */
void exit(int status) {
    if (status == 0 && getpid() == test && !isMain(__builtin_return_address(0))) {
        fputs("exit(0) was called before the test had finished\n", stderr);
        status = 1;
    }
    void (*usual)(int) = NULL;
    *(void**)&usual = dlsym(RTLD_NEXT, "exit");
    usual(status);
    abort();
}
