// Keeps temporary files in the working folder, the only one that can take them. These functions
// take the place of those of the C library that pay no heed to TMPDIR.

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "runner.hpp"

namespace assay::runner::temporary {
namespace {

constexpr std::array<char, 12> usualPattern{"./tmpXXXXXX"};

// The caller learns the name from its own pattern, so /tmp/a becomes .////a, of the same length.
char* inWorkingFolder(char* pattern) {
    for (const std::string_view folder : {"/tmp/", "/var/tmp/"}) {
        if (!std::string_view(pattern).starts_with(folder)) continue;
        std::fill_n(pattern, folder.size(), '/');
        pattern[0] = '.';
    }
    return pattern;
}

template <class Function>
Function* inLibrary(const char* name) {
    return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

}  // namespace

extern "C" {

int mkostemps(char* pattern, int suffixLength, int flags) {
    const int file =
        inLibrary<int(char*, int, int)>("mkostemps")(inWorkingFolder(pattern), suffixLength, flags);
    if (file < 0) refusals::noteFailedUse(pattern);
    return file;
}

int mkstemps(char* pattern, int suffixLength) { return mkostemps(pattern, suffixLength, 0); }
int mkostemp(char* pattern, int flags) { return mkostemps(pattern, 0, flags); }
int mkstemp(char* pattern) { return mkostemps(pattern, 0, 0); }

char* mkdtemp(char* pattern) noexcept {
    char* folder = inLibrary<char*(char*)>("mkdtemp")(inWorkingFolder(pattern));
    if (folder == nullptr) refusals::noteFailedUse(pattern);
    return folder;
}

char* mktemp(char* pattern) noexcept {
    return inLibrary<char*(char*)>("mktemp")(inWorkingFolder(pattern));
}

char* tmpnam(char* name) noexcept {
    static std::array<char, L_tmpnam> shared;
    if (name == nullptr) name = shared.data();
    std::ranges::copy(usualPattern, name);
    return mktemp(name);
}

char* tmpnam_r(char* name) noexcept { return name != nullptr ? tmpnam(name) : nullptr; }

FILE* tmpfile() {
    auto name = usualPattern;
    const int file = mkstemp(name.data());
    if (file < 0) return nullptr;
    ::unlink(name.data());
    return ::fdopen(file, "w+");
}

[[gnu::alias("mkostemps")]] int mkostemps64(char*, int, int);
[[gnu::alias("mkstemps")]] int mkstemps64(char*, int);
[[gnu::alias("mkostemp")]] int mkostemp64(char*, int);
[[gnu::alias("mkstemp")]] int mkstemp64(char*);
[[gnu::alias("tmpfile")]] FILE* tmpfile64();
}

}  // namespace assay::runner::temporary
