// Notes a file that a call looked for in vain. These functions take the place of the C library's
// for the whole process, and so also for C++ streams.

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstring>

#include "runner.hpp"

namespace assay::runner::opening {
namespace {

decltype(&std::fopen) originalOpen = nullptr;
decltype(&std::freopen) originalReopen = nullptr;
std::array<char, PATH_MAX> firstFolder;
bool reopened = false;

void noteIfAbsent(const char* path) {
    if (errno != ENOENT || path == nullptr || setup.exchange == nullptr) return;
    auto& noted = setup.exchange->outcome.absentFile;
    if (noted[0] == '\0') std::string_view(path).copy(noted.data(), noted.size() - 1);
}

int openNoting(int folder, const char* path, int flags, std::va_list more) {
    const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    const auto file = static_cast<int>(
        ::syscall(SYS_openat, folder, path, flags, creates ? va_arg(more, mode_t) : 0));
    if (file < 0) noteIfAbsent(path);
    return file;
}

}  // namespace

void install() {
    originalOpen = reinterpret_cast<decltype(originalOpen)>(originalOf("fopen"));
    originalReopen = reinterpret_cast<decltype(originalReopen)>(originalOf("freopen"));
    ::syscall(SYS_getcwd, firstFolder.data(), firstFolder.size());
}

bool leftTraces() {
    // Descriptors are given out lowest first, so these are the ones that a slip leaves open.
    std::array<pollfd, 32> files{};
    for (std::size_t at = 0; at < files.size(); ++at) files[at].fd = STDERR_FILENO + 1 + at;
    ::poll(files.data(), files.size(), 0);
    const auto isOpen = [](const pollfd& file) { return file.revents != POLLNVAL; };
    static std::array<char, PATH_MAX> folder;
    return reopened || std::any_of(files.begin(), files.end(), isOpen) ||
           ::syscall(SYS_getcwd, folder.data(), folder.size()) < 0 ||
           std::strcmp(folder.data(), firstFolder.data()) != 0;
}

}  // namespace assay::runner::opening

extern "C" {

FILE* fopen(const char* path, const char* mode) {
    using namespace assay::runner::opening;
    if (originalOpen == nullptr) install();
    FILE* file = originalOpen(path, mode);
    if (file == nullptr) noteIfAbsent(path);
    return file;
}

FILE* freopen(const char* path, const char* mode, FILE* stream) {
    using namespace assay::runner::opening;
    reopened = true;
    FILE* file = originalReopen(path, mode, stream);
    if (file == nullptr) noteIfAbsent(path);
    return file;
}

int open(const char* path, int flags, ...) {
    std::va_list more;
    va_start(more, flags);
    const int file = assay::runner::opening::openNoting(AT_FDCWD, path, flags, more);
    va_end(more);
    return file;
}

int openat(int folder, const char* path, int flags, ...) {
    std::va_list more;
    va_start(more, flags);
    const int file = assay::runner::opening::openNoting(folder, path, flags, more);
    va_end(more);
    return file;
}

[[gnu::alias("fopen")]] FILE* fopen64(const char*, const char*);
[[gnu::alias("freopen")]] FILE* freopen64(const char*, const char*, FILE*);
[[gnu::alias("open")]] int open64(const char*, int, ...);
[[gnu::alias("openat")]] int openat64(int, const char*, int, ...);
}
