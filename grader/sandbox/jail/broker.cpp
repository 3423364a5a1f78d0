#include "sandbox/jail/broker.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstring>

#include "util/descriptor.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

/// The error number with which a request fails.
struct Refusal {
    int error;
};

template <class Result>
Result orRefuse(Result result) {
    if (result < 0) throw Refusal{errno};
    return result;
}

Descriptor openProcessFile(pid_t process, const std::string& name, int flags) {
    return Descriptor(::open(("/proc/" + std::to_string(process) + "/" + name).c_str(), flags));
}

/// One held-back system call. A path is copied once, and the copy is both judged and used, so the
/// program gains nothing by changing it meanwhile.
class HeldCall {
public:
    HeldCall(const seccomp_notif& request, const fs::path& scratch)
        : request_(request), scratch_(scratch) {}

    /// Returns the system call's result, or throws Refusal.
    int perform() const {
        const auto& word = request_.data.args;
        [[maybe_unused]] constexpr int here = AT_FDCWD;
        switch (request_.data.nr) {
            case SYS_openat:
                return open(word[0], word[1], word[2], word[3]);
            case SYS_mkdirat:
                return makeFolder(locate(word[0], word[1]), word[2]);
            case SYS_unlinkat:
                return remove(locate(word[0], word[1]), word[2]);
            case SYS_renameat2:
                return rename(locate(word[0], word[1]), locate(word[2], word[3]), word[4]);
#ifdef SYS_renameat
            case SYS_renameat:
                return rename(locate(word[0], word[1]), locate(word[2], word[3]), 0);
#endif
#ifdef SYS_open  // Newer architectures have none of these.
            case SYS_open:
                return open(here, word[0], word[1], word[2]);
            case SYS_creat:
                return open(here, word[0], O_WRONLY | O_CREAT | O_TRUNC, word[1]);
            case SYS_mkdir:
                return makeFolder(locate(here, word[0]), word[1]);
            case SYS_unlink:
                return remove(locate(here, word[0]), 0);
            case SYS_rmdir:
                return remove(locate(here, word[0]), AT_REMOVEDIR);
            case SYS_rename:
                return rename(locate(here, word[0]), locate(here, word[1]), 0);
#endif
            default:
                throw Refusal{ENOSYS};
        }
    }

    Brokering brokering() const { return brokering_; }

private:
    /// A name in a folder that is known to be inside the scratch folder.
    struct Entry {
        Descriptor folder;
        std::string name;
    };

    std::string pathAt(std::uint64_t address) const {
        const Descriptor memory = openProcessFile(request_.pid, "mem", O_RDONLY);
        std::array<char, PATH_MAX> text{};
        const ssize_t count = ::pread(memory.get(), text.data(), text.size(), address);
        if (count <= 0) throw Refusal{EFAULT};
        if (std::memchr(text.data(), 0, count) == nullptr) throw Refusal{ENAMETOOLONG};
        return text.data();
    }

    Entry locate(int base, std::uint64_t address) const {
        return locatePath(base, pathAt(address));
    }

    Entry locatePath(int base, const std::string& path) const {
        if (isRefusedPath(path, scratch_)) brokering_ = Brokering::Outside;
        const std::size_t last = path.find_last_not_of('/');
        if (last == std::string::npos) throw Refusal{path.empty() ? ENOENT : EACCES};
        const std::size_t nameStart = path.rfind('/', last) + 1;
        const std::string name = path.substr(nameStart, last + 1 - nameStart);
        const Descriptor start = openProcessFile(
            request_.pid, base == AT_FDCWD ? "cwd" : "fd/" + std::to_string(base), O_PATH);
        Descriptor folder(orRefuse(::openat(start.get(), (path.substr(0, nameStart) + ".").c_str(),
                                            O_PATH | O_DIRECTORY)));
        // The kernel says where the folder really is, whatever links and dots led there.
        std::error_code error;
        const fs::path real =
            fs::read_symlink("/proc/self/fd/" + std::to_string(folder.get()), error);
        if (name == ".." || !(real / "").string().starts_with((scratch_ / "").string()))
            throw Refusal{EACCES};
        return {std::move(folder), name};
    }

    Descriptor reopenPipe(const std::string& name) const {
        const Descriptor held = openProcessFile(request_.pid, name, O_PATH);
        struct stat status {};
        if (::fstat(held.get(), &status) != 0 || !S_ISFIFO(status.st_mode)) throw Refusal{EACCES};
        Descriptor pipe =
            openProcessFile(::getpid(), "fd/" + std::to_string(held.get()), O_WRONLY | O_NONBLOCK);
        orRefuse(::fcntl(pipe.get(), F_SETFL, 0));
        return pipe;
    }

    int open(int base, std::uint64_t address, int flags, mode_t mode) const {
        const std::string path = pathAt(address);
        Descriptor file;
        if (path == "/dev/null") {
            file = Descriptor(orRefuse(::open("/dev/null", flags & O_ACCMODE)));
        } else if (path == "/dev/stdout" || path == "/dev/stderr") {
            file = reopenPipe(path == "/dev/stdout" ? "fd/1" : "fd/2");
        } else {
            const Entry entry = locatePath(base, path);
            file = Descriptor(orRefuse(
                ::openat(entry.folder.get(), entry.name.c_str(), flags | O_NOFOLLOW, mode)));
        }
        seccomp_notif_addfd gift{};
        gift.id = request_.id;
        gift.srcfd = file.get();
        gift.newfd_flags = flags & O_CLOEXEC;
        return orRefuse(::ioctl(brokerDescriptor, SECCOMP_IOCTL_NOTIF_ADDFD, &gift));
    }

    static int makeFolder(const Entry& entry, mode_t mode) {
        return orRefuse(::mkdirat(entry.folder.get(), entry.name.c_str(), mode));
    }

    static int remove(const Entry& entry, int flags) {
        return orRefuse(::unlinkat(entry.folder.get(), entry.name.c_str(), flags));
    }

    static int rename(const Entry& from, const Entry& to, unsigned flags) {
        if ((flags & RENAME_WHITEOUT) != 0) throw Refusal{EINVAL};
        return orRefuse(::renameat2(from.folder.get(), from.name.c_str(), to.folder.get(),
                                    to.name.c_str(), flags));
    }

    const seccomp_notif& request_;
    const fs::path& scratch_;
    mutable Brokering brokering_ = Brokering::Usual;
};

[[noreturn]] void serveUntilEnd(pid_t child, const fs::path& scratch) {
    // The checker learns of the program's end when its line closes.
    ::close(STDIN_FILENO);
    ::close(STDOUT_FILENO);
    sigset_t ended;
    ::sigemptyset(&ended);
    ::sigaddset(&ended, SIGCHLD);
    ::sigprocmask(SIG_BLOCK, &ended, nullptr);
    const Descriptor signals(::signalfd(-1, &ended, SFD_NONBLOCK));
    if (!signals) throwSystemError("watch the program");
    std::array<pollfd, 2> sources{{{brokerDescriptor, POLLIN, 0}, {signals.get(), POLLIN, 0}}};
    int status = 0;
    while (::waitpid(child, &status, WNOHANG) == 0) {
        ::poll(sources.data(), sources.size(), -1);
        if ((sources[0].revents & POLLIN) != 0) answerRequest(scratch);
        signalfd_siginfo taken{};
        [[maybe_unused]] const ssize_t count = ::read(signals.get(), &taken, sizeof taken);
    }
    ::_exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

bool canHandOverDescriptors() {
    sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    const sock_fprog program{1, &allow};
    const auto listener = static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                                     SECCOMP_FILTER_FLAG_NEW_LISTENER, &program));
    seccomp_notif_addfd gift{};
    gift.srcfd = listener;
    // A kernel that knows the request says that no such call is waiting.
    return ::ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift) != 0 && errno == ENOENT;
}

}  // namespace

bool isRefusedPath(const std::string& path, const fs::path& scratch) {
    const fs::path place = fs::path(path).lexically_normal();
    // `mkdir -p` goes through the folders above, and a JVM does without its file of counters.
    if ((scratch / "").string().starts_with((place / "").string()) || path.starts_with("/dev/") ||
        path.starts_with("/proc/") || path.starts_with("/tmp/hsperfdata"))
        return false;
    return place.is_absolute() && !place.string().starts_with((scratch / "").string());
}

Brokering answerRequest(const fs::path& scratch) {
    seccomp_notif request{};
    // It fails if the caller has been killed meanwhile.
    if (::ioctl(brokerDescriptor, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) return Brokering::Usual;
    seccomp_notif_resp response{};
    response.id = request.id;
    const HeldCall call(request, scratch);
    try {
        response.val = call.perform();
    } catch (const Refusal& refusal) {
        response.error = -refusal.error;
    }
    ::ioctl(brokerDescriptor, SECCOMP_IOCTL_NOTIF_SEND, &response);
    return call.brokering();
}

bool brokerWorks() {
    const pid_t child = ::fork();
    if (child < 0) throwSystemError("start a process");
    if (child == 0) {
        ::prctl(PR_SET_DUMPABLE, 1);
        if (canHandOverDescriptors()) ::raise(SIGSTOP);
        ::_exit(0);
    }
    int status = 0;
    if (::waitpid(child, &status, WUNTRACED) != child || !WIFSTOPPED(status)) return false;
    const bool readable = static_cast<bool>(openProcessFile(child, "mem", O_RDONLY));
    ::kill(child, SIGKILL);
    ::waitpid(child, nullptr, 0);
    return readable;
}

void continueUnderBroker(const fs::path& scratch) {
    const fs::path real = fs::canonical(scratch);
    // Parent and child share their descriptors until the child executes, and the parent waits for
    // that. So the parent gets the filter's listener, which the program does not keep.
    const auto child =
        static_cast<pid_t>(::syscall(SYS_clone, CLONE_FILES | CLONE_VFORK | SIGCHLD, 0, 0, 0, 0));
    if (child < 0) throwSystemError("start a process");
    if (child > 0) serveUntilEnd(child, real);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
}

}  // namespace assay
