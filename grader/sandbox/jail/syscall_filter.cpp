#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <memory>

#include "sandbox/jail/broker.hpp"
#include "sandbox/jail/confine.hpp"
#include "util/descriptor.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

// The worker swaps this for its own process id; see runner/cpp/worker.cpp.
constexpr scmp_datum_t ownProcessPlaceholder = 0x7ffffff1;

// Nothing here reaches the network, another process, or a file's owner, mode or times.
constexpr const char* harmless =
    "read write readv writev pread64 pwrite64 preadv pwritev close close_range lseek dup dup2 dup3 "
    "pipe pipe2 poll ppoll select pselect6 stat fstat lstat newfstatat statx statfs fstatfs access "
    "faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir umask "
    "ftruncate fsync fdatasync sync_file_range fadvise64 readahead sendfile copy_file_range flock "
    "preadv2 pwritev2 rt_sigpending getpriority sched_get_priority_min sched_get_priority_max "
    "mmap munmap mremap mprotect madvise msync mincore brk "
    "membarrier rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack "
    "pause alarm setitimer getitimer restart_syscall nanosleep clock_nanosleep clock_gettime "
    "clock_getres gettimeofday time times getrusage getrlimit sysinfo uname getrandom getcpu "
    "getpid "
    "getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp futex "
    "set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity sched_getparam "
    "sched_getscheduler execve wait4 waitid exit exit_group";

// These name paths, so they rely on the file protection.
constexpr const char* changingFiles =
    "creat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2";

// What interpreters and build tools use besides. A socket is only ever one of a pair.
constexpr const char* harmlessInTrees =
    "epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd eventfd2 "
    "signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime timer_create timer_settime "
    "timer_gettime timer_getoverrun timer_delete sendto recvfrom sendmsg recvmsg shutdown "
    "getsockname getpeername getsockopt setsockopt getpgid getsid setrlimit splice tee "
    "setuid setgid setresuid setresgid setreuid setregid setfsuid setfsgid capget get_mempolicy";

// Libraries try these as a matter of course, and do well without them.
constexpr const char* absentInTrees =
    "clone3 openat2 fchmodat2 pidfd_open io_uring_setup inotify_init1 personality setpriority "
    "sched_setaffinity sched_setscheduler mbind set_mempolicy pkey_alloc mlock";
constexpr const char* extendedAttributes =
    "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr "
    "removexattr lremovexattr fremovexattr";

constexpr scmp_datum_t namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET;

std::uint32_t traced(Traced why) { return SCMP_ACT_TRACE(static_cast<std::uint32_t>(why)); }

scmp_arg_cmp is(unsigned argument, scmp_datum_t value) { return {argument, SCMP_CMP_EQ, value, 0}; }

scmp_arg_cmp bitsAre(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class Filter {
public:
    explicit Filter(std::uint32_t otherwise)
        : context_(::seccomp_init(otherwise), ::seccomp_release) {
        if (!context_) throw GraderError("this kernel has no system call filter (seccomp)");
        // The kernel tries every call on a new filter, so a long list loads faster as a tree.
        constexpr std::uint32_t asTree = 2;
        if (otherwise != SCMP_ACT_ALLOW)
            check(::seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, asTree));
    }

    void add(std::uint32_t action, std::string_view calls, std::vector<scmp_arg_cmp> when = {}) {
        for (const std::string& name : split(calls, " ")) {
            const int number = ::seccomp_syscall_resolve_name(name.c_str());
            if (number < 0) continue;  // Not on this architecture.
            check(
                ::seccomp_rule_add_array(context_.get(), action, number, when.size(), when.data()));
        }
    }
    void allow(std::string_view calls, std::vector<scmp_arg_cmp> when = {}) {
        add(SCMP_ACT_ALLOW, calls, std::move(when));
    }
    void load() { check(::seccomp_load(context_.get())); }
    void moveListenerTo(int descriptor) {
        const int listener = ::seccomp_notify_fd(context_.get());
        if (::dup3(listener, descriptor, O_CLOEXEC) < 0) throwSystemError("start the broker");
        ::close(listener);
    }
    void exportTo(int descriptor) { check(::seccomp_export_bpf(context_.get(), descriptor)); }

private:
    static void check(int result) {
        errno = -result;
        if (result != 0) throwSystemError("set up the system call filter");
    }

    std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

void allowFiles(Filter& filter, Writes writes, std::uint32_t onDirectWrite = SCMP_ACT_ALLOW) {
    const std::uint32_t onWrite = writes == Writes::Brokered ? SCMP_ACT_NOTIFY : onDirectWrite;
    for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
        filter.allow(call, {bitsAre(flags, O_ACCMODE | O_TRUNC | O_CREAT, O_RDONLY)});
        if (writes == Writes::Refused) continue;
        filter.add(onWrite, call, {bitsAre(flags, O_ACCMODE | O_TRUNC | O_CREAT, O_CREAT)});
        filter.add(onWrite, call, {bitsAre(flags, O_ACCMODE, O_WRONLY)});
        filter.add(onWrite, call, {bitsAre(flags, O_ACCMODE, O_RDWR)});
    }
    if (writes != Writes::Refused) filter.add(onWrite, changingFiles);
    for (const int request : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK,
                              F_SETLK, F_SETLKW}) {
        filter.allow("fcntl", {is(1, request)});
    }
    // Any other mode can take room beyond the limit on a file's size.
    filter.allow("fallocate", {is(1, 0)});
    for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD})
        filter.allow("ioctl", {is(1, request)});
}

void allowProcesses(Filter& filter, Role role) {
    filter.allow("prlimit64", {is(0, 0)});
    if (role == Role::VirtualMachine) {
        filter.allow("clone", {bitsAre(0, CLONE_THREAD | namespaces, CLONE_THREAD)});
    } else {
        filter.allow("clone", {bitsAre(0, namespaces, 0)});
        filter.allow("fork vfork");
    }
    if (role == Role::ForkServer) {
        filter.allow("kill tgkill prctl memfd_create");
    } else {
        filter.allow("kill tgkill", {is(0, ::getpid())});
        filter.allow("prctl", {is(0, PR_SET_NAME)});
    }
    if (role == Role::Compiler) filter.allow("fchmod");
}

void allowUsual(Filter& filter, Role role, Writes writes) {
    filter.allow(harmless);
    // The JVM needs a socket pair to open files. With no connect or sendto, it is only a pipe.
    filter.allow("socketpair", {is(0, AF_UNIX), is(1, SOCK_STREAM)});
    allowFiles(filter, writes);
    allowProcesses(filter, role);
    // Skipped, as the C++ runner skips them: a copy that keeps its attributes would fail otherwise.
    if (role == Role::VirtualMachine)
        filter.add(SCMP_ACT_ERRNO(0), "chmod fchmod fchmodat fchown utimes futimesat utimensat");
}

void offer(Filter& filter, int descriptor) {
    const int file = ::memfd_create("filter", 0);
    if (file < 0 || ::dup2(file, descriptor) != descriptor)
        throwSystemError("pass on the system call filter");
    filter.exportTo(descriptor);
}

}  // namespace

void loadSyscallFilter(const Policy& policy, Writes writes) {
    // "Not implemented" is the answer to which libraries know how to fall back.
    Filter filter(SCMP_ACT_ERRNO(ENOSYS));
    allowUsual(filter, policy.role, writes);
    filter.load();
    if (writes == Writes::Brokered) filter.moveListenerTo(brokerDescriptor);
}

std::string treeFilter(Role role, Writes writes) {
    Filter filter(traced(Traced::Refused));
    filter.allow(harmless);
    filter.allow(harmlessInTrees);
    filter.add(SCMP_ACT_ERRNO(ENOSYS), absentInTrees);
    filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), extendedAttributes);
    filter.add(SCMP_ACT_ERRNO(0), "chown fchown lchown fchownat");
    for (const int kind : {SOCK_STREAM, SOCK_SEQPACKET})
        filter.allow("socketpair", {is(0, AF_UNIX), bitsAre(1, 0xf, kind)});
    allowFiles(filter, writes, traced(Traced::Write));
    for (const int request : {FIOCLEX, FIONCLEX, FIONBIO}) filter.allow("ioctl", {is(1, request)});
    filter.add(traced(Traced::Attributes), "chmod fchmod fchmodat utimensat");

    filter.allow("prlimit64", {is(0, 0)});
    constexpr scmp_datum_t telling = CLONE_THREAD | CLONE_UNTRACED | namespaces;
    filter.allow("clone", {bitsAre(0, telling, CLONE_THREAD)});
    filter.add(traced(Traced::Fork), "clone", {bitsAre(0, telling, 0)});
    filter.add(traced(Traced::Fork), "fork vfork");
    filter.add(traced(Traced::Signal), "kill tkill tgkill rt_sigqueueinfo");
    filter.add(traced(Traced::Group), "setpgid");
    filter.add(traced(Traced::Session), "setsid");
    if (role == Role::ForkServer) {
        filter.allow("prctl memfd_create");
    } else {
        filter.allow("prctl", {is(0, PR_SET_NAME)});
        filter.add(SCMP_ACT_ERRNO(ENOSYS), "memfd_create");
    }
    const Descriptor file(::memfd_create("filter", MFD_CLOEXEC));
    filter.exportTo(file.get());
    std::string program(::lseek(file.get(), 0, SEEK_END), '\0');
    if (::pread(file.get(), program.data(), program.size(), 0) != std::ssize(program))
        throwSystemError("set up the system call filter");
    return program;
}

void loadTreeFilter(const std::string& program, Writes writes) {
    const sock_fprog filter{static_cast<unsigned short>(program.size() / sizeof(sock_filter)),
                            reinterpret_cast<sock_filter*>(const_cast<char*>(program.data()))};
    const auto load = [&](unsigned long flags) {
        return static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &filter));
    };
    if (writes != Writes::Brokered) {
        if (load(0) != 0) throwSystemError("set up the system call filter");
        return;
    }
    // From Linux 5.19, a signal cannot interrupt a call that the broker has begun to make.
    constexpr unsigned long uninterrupted = 1 << 5;
    int listener = load(SECCOMP_FILTER_FLAG_NEW_LISTENER | uninterrupted);
    if (listener < 0) listener = load(SECCOMP_FILTER_FLAG_NEW_LISTENER);
    if (::dup3(listener, brokerDescriptor, O_CLOEXEC) < 0) throwSystemError("start the broker");
    ::close(listener);
    constexpr unsigned unshare = 2;
    if (::syscall(closeRange, ~0U, ~0U, unshare) != 0) throwSystemError("start the broker");
}

void loadInputFilter() {
    Filter filter(SCMP_ACT_ALLOW);
    filter.add(traced(Traced::Input), "read", {is(0, STDIN_FILENO)});
    filter.load();
}

void loadOpeningFilter() {
    Filter filter(SCMP_ACT_ALLOW);
    constexpr scmp_datum_t telling = O_ACCMODE | O_TRUNC | O_CREAT;
    filter.add(traced(Traced::Opening), "open", {bitsAre(1, telling, O_RDONLY)});
    filter.add(traced(Traced::Opening), "openat", {bitsAre(2, telling, O_RDONLY)});
    filter.load();
}

void offerWorkerFilters(const Policy& policy) {
    const Threads threads = policy.threads;
    if (policy.allowsProcesses()) {
        // The tracer reports refusals. A signal would kill the programs that a worker starts.
        Filter none(SCMP_ACT_ALLOW), filter(SCMP_ACT_ALLOW);
        offer(none, 3);
        filter.add(SCMP_ACT_ERRNO(EPERM), "prctl memfd_create");
        return offer(filter, 4);
    }
    // What the server's filter refuses also raises a signal, so that the worker can report it.
    Filter telling(SCMP_ACT_TRAP);
    allowUsual(telling, Role::ForkServer, Writes::Direct);
    telling.allow("clone3");  // The C library tries it first, with every signal blocked.
    offer(telling, 3);

    Filter filter(SCMP_ACT_ALLOW);
    const std::uint32_t refuse = SCMP_ACT_TRAP;
    filter.add(SCMP_ACT_KILL_PROCESS, "fork vfork execve");
    if (threads == Threads::Allowed) {
        // The first filter answers clone3 with "not implemented", so the C library falls back on
        // clone, which may only start a thread.
        filter.add(SCMP_ACT_KILL_PROCESS, "clone", {bitsAre(0, CLONE_THREAD, 0)});
    } else {
        filter.add(SCMP_ACT_KILL_PROCESS, "clone clone3");
    }
    filter.add(SCMP_ACT_ERRNO(EPERM), "prctl");  // The sanitizers name their memory with it.
    filter.add(refuse, "memfd_create");
    filter.add(refuse, "kill tgkill", {{0, SCMP_CMP_NE, ownProcessPlaceholder, 0}});
    // Death by SIGKILL is taken for the machine's doing, so a worker may not stage it.
    filter.add(refuse, "kill", {bitsAre(1, 0xffffffff, SIGKILL)});
    filter.add(refuse, "tgkill", {bitsAre(2, 0xffffffff, SIGKILL)});
    filter.add(refuse, "prlimit64", {{2, SCMP_CMP_NE, 0, 0}});
    offer(filter, 4);
}

}  // namespace assay
