// Notes a path that a call used in vain. These functions take the place of the C library's for the
// whole process, and so also for C++ streams and std::filesystem.

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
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
decltype(&::opendir) originalList = nullptr;
std::array<char, PATH_MAX> firstFolder;
bool reopened = false;

void noteUnopened(const char* path) {
    refusals::noteFailedUse(path);
    if (errno != ENOENT || path == nullptr || setup.exchange == nullptr) return;
    auto& noted = setup.exchange->outcome.absentFile;
    if (noted[0] == '\0') std::string_view(path).copy(noted.data(), noted.size() - 1);
}

int openNoting(int folder, const char* path, int flags, std::va_list more) {
    const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = creates ? va_arg(more, mode_t) : 0;
    // std::filesystem::copy_file creates its file write-only and changes the mode later, which the
    // sandbox does not allow.
    if (mode == S_IWUSR) mode = DEFFILEMODE;
    const auto file = static_cast<int>(::syscall(SYS_openat, folder, path, flags, mode));
    if (file < 0) noteUnopened(path);
    return file;
}

int noting(long result, const char* path, const char* otherPath = nullptr) {
    if (result < 0) refusals::noteFailedUse(path);
    if (result < 0) refusals::noteFailedUse(otherPath);
    return static_cast<int>(result);
}

}  // namespace

void install() {
    originalOpen = reinterpret_cast<decltype(originalOpen)>(originalOf("fopen"));
    originalReopen = reinterpret_cast<decltype(originalReopen)>(originalOf("freopen"));
    originalList = reinterpret_cast<decltype(originalList)>(originalOf("opendir"));
    ::syscall(SYS_getcwd, firstFolder.data(), firstFolder.size());
}

const char* workingFolder() { return firstFolder.data(); }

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
    if (file == nullptr) noteUnopened(path);
    return file;
}

FILE* freopen(const char* path, const char* mode, FILE* stream) {
    using namespace assay::runner::opening;
    reopened = true;
    FILE* file = originalReopen(path, mode, stream);
    if (file == nullptr) noteUnopened(path);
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

int creat(const char* path, mode_t mode) { return open(path, O_WRONLY | O_CREAT | O_TRUNC, mode); }

DIR* opendir(const char* path) {
    using namespace assay::runner;
    DIR* folder = opening::originalList(path);
    if (folder == nullptr) opening::noteUnopened(path);
    return folder;
}

using assay::runner::opening::noting;

int chdir(const char* path) noexcept { return noting(::syscall(SYS_chdir, path), path); }

int mkdir(const char* path, mode_t mode) noexcept {
    return noting(::mkdirat(AT_FDCWD, path, mode), path);
}

int rename(const char* from, const char* to) noexcept {
    return noting(::renameat(AT_FDCWD, from, AT_FDCWD, to), from, to);
}

int unlink(const char* path) noexcept { return noting(::unlinkat(AT_FDCWD, path, 0), path); }

int rmdir(const char* path) noexcept {
    return noting(::unlinkat(AT_FDCWD, path, AT_REMOVEDIR), path);
}

int remove(const char* path) noexcept {
    const int result = unlink(path);
    return result < 0 && errno == EISDIR ? rmdir(path) : result;
}

[[gnu::alias("creat")]] int creat64(const char*, mode_t);
[[gnu::alias("fopen")]] FILE* fopen64(const char*, const char*);
[[gnu::alias("freopen")]] FILE* freopen64(const char*, const char*, FILE*);
[[gnu::alias("open")]] int open64(const char*, int, ...);
[[gnu::alias("openat")]] int openat64(int, const char*, int, ...);
}
