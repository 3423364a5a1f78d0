// Reports what the sandbox refuses a call, as that may be why it fails. Where a refused system call
// has a harmless equivalent, that is done instead.

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>

#include "runner.hpp"

// NOLINTBEGIN(*-no-int-to-ptr): a system call's arguments are words
namespace assay::runner::refusals {
namespace {

/// A system call that was stopped, in the registers of the thread that made it.
class StoppedCall {
public:
    explicit StoppedCall(void* context) : state_(static_cast<ucontext_t*>(context)->uc_mcontext) {}

#ifdef __x86_64__
    long word(int index) const {
        return state_.gregs[std::array{REG_RDI, REG_RSI, REG_RDX}[index]];
    }
    void setResult(long result) { state_.gregs[REG_RAX] = result; }
#else
    long word(int index) const { return static_cast<long>(state_.regs[index]); }
    void setResult(long result) { state_.regs[0] = result; }
#endif
    int descriptor() const { return static_cast<int>(word(0)); }
    const char* path(int index) const { return reinterpret_cast<const char*>(word(index)); }

private:
    mcontext_t& state_;
};

bool leavesWorkingFolder(std::string_view path) {
    const std::string_view home = opening::workingFolder();
    const bool isBelowHome = path.starts_with(home) && path.substr(home.size()).starts_with('/');
    return path.starts_with("..") || (path.starts_with('/') && !isBelowHome);
}

long refuse(protocol::Event refusal) {
    noteEvent(refusal);
    return -ENOSYS;
}

// Pretends to change a file's attributes, as only bubblewrap could confine a real change to the
// working folder. Few programs look at the effect, so most run as they would elsewhere.
long skipChangeOfAttributes(int folder, const char* path) {
    if (path != nullptr && leavesWorkingFolder(path)) return refuse(protocol::RefusedPath);
    if (path != nullptr && ::syscall(SYS_faccessat, folder, path, F_OK) != 0) return -errno;
    noteEvent(protocol::RefusedAttributes);
    return 0;
}

long changeMode(int file, mode_t mode) {
    struct stat status {};
    if (::syscall(SYS_fstat, file, &status) != 0) return -errno;
    return ((status.st_mode ^ mode) & ALLPERMS) == 0 ? 0 : skipChangeOfAttributes(file, nullptr);
}

long truncateByDescriptor(const char* path, off_t size) {
    const int file = ::open(path, O_WRONLY);
    if (file < 0) return -errno;
    const long result = ::ftruncate(file, size) == 0 ? 0 : -errno;
    ::syscall(SYS_close, file);
    return result;
}

long resultOf(int number, const StoppedCall& call) {
    switch (number) {
        case SYS_read:
            return typing::read(reinterpret_cast<void*>(call.word(1)), call.word(2));
        case SYS_truncate:
            return truncateByDescriptor(call.path(0), call.word(1));
        case SYS_fchmod:
            return changeMode(call.descriptor(), call.word(1));
        case SYS_fchmodat:
        case SYS_utimensat:
            return skipChangeOfAttributes(call.descriptor(), call.path(1));
#ifdef SYS_chmod  // Newer architectures have none of these.
        case SYS_chmod:
        case SYS_utime:
        case SYS_utimes:
            return skipChangeOfAttributes(AT_FDCWD, call.path(0));
        case SYS_link:
        case SYS_symlink:
#endif
        case SYS_linkat:
        case SYS_symlinkat:
        case SYS_mknodat:
            return refuse(protocol::RefusedLink);
        case SYS_socket:
            return refuse(protocol::RefusedNetwork);
        default:
            return refuse(protocol::RefusedOther);
    }
}

void onRefusal(int /*signal*/, siginfo_t* info, void* context) {
    const int error = errno;
    StoppedCall call(context);
    if (info->si_code > 0) call.setResult(resultOf(info->si_syscall, call));
    errno = error;
}

// Output past the limit is dropped, and costs nothing.
void onFullFile(int /*signal*/) {
    program::stopIfOutputIsFull();
    rlimit limit{};
    ::getrlimit(RLIMIT_FSIZE, &limit);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        if (::lseek(stream, 0, SEEK_END) >= static_cast<off_t>(limit.rlim_cur)) return;
    }
    noteEvent(protocol::RefusedSize);
}

}  // namespace

void watch() {
    struct sigaction action {};
    action.sa_sigaction = onRefusal;
    action.sa_flags = SA_SIGINFO | SA_NODEFER;
    ::sigaction(SIGSYS, &action, nullptr);
    std::signal(SIGXFSZ, onFullFile);
}

// A file that the sandbox hides cannot be told from one that is not there.
void noteFailedUse(const char* path) {
    if (errno == EMFILE || errno == ENOSYS || errno == EXDEV) noteEvent(protocol::RefusedOther);
    if (path != nullptr && errno != EFAULT && errno != EEXIST && leavesWorkingFolder(path))
        noteEvent(protocol::RefusedPath);
}

}  // namespace assay::runner::refusals
// NOLINTEND(*-no-int-to-ptr)
