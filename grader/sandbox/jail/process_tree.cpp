#include "sandbox/jail/process_tree.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <chrono>
#include <climits>
#include <csignal>
#include <cstdio>
#include <utility>

#include "assay/protocol.hpp"
#include "sandbox/jail/broker.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr long tracing = PTRACE_O_EXITKILL | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                         PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_TRACESECCOMP;

bool isProcess(pid_t thread) { return ::syscall(SYS_tgkill, thread, thread, 0) == 0; }

// Libraries try these as a matter of course, and do well without them.
std::optional<int> quietErrorFor(const StoppedCall& call) {
    switch (call.number()) {
        case SYS_ioctl:
            return ENOTTY;
        case SYS_fcntl:
        case SYS_prctl:
            return EINVAL;
        case SYS_fallocate:
            return EOPNOTSUPP;
        case SYS_socket:
            if (call.integer(0) == AF_INET || call.integer(0) == AF_INET6) return std::nullopt;
            return EAFNOSUPPORT;
        default:
            return std::nullopt;
    }
}

protocol::Event refusalOf(long number) {
    switch (number) {
        case SYS_socket:
            return protocol::RefusedNetwork;
#ifdef SYS_link  // Newer architectures have none of these.
        case SYS_link:
        case SYS_symlink:
        case SYS_mknod:
#endif
        case SYS_linkat:
        case SYS_symlinkat:
        case SYS_mknodat:
            return protocol::RefusedLink;
        default:
            return protocol::RefusedOther;
    }
}

}  // namespace

ProcessTree::ProcessTree(const Policy& policy, Writes writes)
    : scratch_(fs::canonical(fs::path(policy.folder) / "scratch")),
      limit_(policy.processes),
      servesForks_(policy.role == Role::ForkServer),
      writes_(writes),
      filter_(treeFilter(policy.role, writes)) {
    sigset_t child;
    ::sigemptyset(&child);
    ::sigaddset(&child, SIGCHLD);
    ::sigprocmask(SIG_BLOCK, &child, nullptr);
    childSignals_ = Descriptor(::signalfd(-1, &child, SFD_NONBLOCK | SFD_CLOEXEC));
    if (!childSignals_) throwSystemError("watch the program");
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    ::prctl(PR_SET_DUMPABLE, 0);  // Keeps the program out of this process's memory.
}

void ProcessTree::enterFilter(const Strings& command, const Strings& environment,
                              std::array<int, 3> streams) const {
    try {
        ::prctl(PR_SET_DUMPABLE, 1);
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (!servesForks_) ::setpgid(0, 0);
        ::kill(::getpid(), SIGSTOP);  // until it is traced
        if (handlers_.onInput) loadInputFilter();
        if (handlers_.onOpening) loadOpeningFilter();
        loadTreeFilter(filter_, writes_);
        for (int stream = 0; stream < 3; ++stream) ::dup2(streams.at(stream), stream);
        sigset_t none;
        ::sigemptyset(&none);
        ::sigprocmask(SIG_SETMASK, &none, nullptr);
        become(command, environment);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "assay-jail: %s\n", error.what());
        ::_exit(1);
    }
}

void ProcessTree::start(const Strings& command, const Strings& environment,
                        std::array<int, 3> streams, Handlers handlers) {
    handlers_ = std::move(handlers);
    status_.reset();
    hasListener_ = false;
    // The child shares our descriptors at first, so that this process gets the filter's listener.
    const long shared = writes_ == Writes::Brokered ? CLONE_FILES : 0;
    first_ = static_cast<pid_t>(::syscall(SYS_clone, shared | SIGCHLD, 0, 0, 0, 0));
    if (first_ < 0) throwSystemError("start a process");
    if (first_ == 0) enterFilter(command, environment, streams);
    ::waitpid(first_, nullptr, WUNTRACED);
    if (::ptrace(PTRACE_SEIZE, first_, nullptr, tracing) != 0)
        throwSystemError("follow the program's processes (is kernel.yama.ptrace_scope 2 or 3?)");
    threads_ = processes_ = {first_};
    ::kill(first_, SIGCONT);
    programs_.clear();
    while (programs_.empty() && !status_) attend();
    if (programs_.empty()) throw GraderError("cannot start " + command.at(0));
    hasListener_ = writes_ == Writes::Brokered;
}

void ProcessTree::attend(std::span<pollfd> others, int milliseconds) {
    std::vector<pollfd> sources = {{childSignals_.get(), POLLIN, 0},
                                   {hasListener_ ? brokerDescriptor : -1, POLLIN, 0}};
    sources.insert(sources.end(), others.begin(), others.end());
    ::poll(sources.data(), sources.size(), milliseconds);
    std::copy(sources.begin() + 2, sources.end(), others.begin());
    if ((sources[1].revents & POLLIN) != 0) {
        if (answerRequest(scratch_) == Brokering::Outside) events_ |= protocol::RefusedPath;
    } else if (sources[1].revents != 0) {
        hasListener_ = false;
    }
    signalfd_siginfo taken{};
    if (::read(childSignals_.get(), &taken, sizeof taken) < 0) return;
    int status = 0;
    for (pid_t thread = 0; (thread = ::waitpid(-1, &status, WNOHANG | __WALL)) > 0;)
        follow(thread, status);
}

void ProcessTree::noteEnd(pid_t thread, int status) {
    // An orphan's end is told twice: to its tracer, and to its new parent.
    if (threads_.erase(thread) == 0) return;
    processes_.erase(thread);
    if (thread == first_) status_ = status;
    wasKilled_ = wasKilled_ || (!isEnding_ && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

void ProcessTree::follow(pid_t thread, int status) {
    forking_.erase(thread);
    if (!WIFSTOPPED(status)) return noteEnd(thread, status);
    const auto enrol = [&](pid_t one) {
        if (threads_.insert(one).second && isProcess(one)) processes_.insert(one);
        if (isEnding_ && !isServer(one)) ::kill(one, SIGKILL);
    };
    enrol(thread);
    const int event = status >> 16;
    unsigned long other = 0;
    if (event != 0) ::ptrace(PTRACE_GETEVENTMSG, thread, nullptr, &other);
    if (event == PTRACE_EVENT_STOP && WSTOPSIG(status) != SIGTRAP) {
        ::ptrace(PTRACE_LISTEN, thread, nullptr, nullptr);  // stopped, as job control does it
        return;
    }
    if (event == PTRACE_EVENT_SECCOMP) {
        judge(StoppedCall(thread));
    } else if (event == PTRACE_EVENT_EXEC) {
        if (static_cast<pid_t>(other) != thread) threads_.erase(static_cast<pid_t>(other));
        programs_.insert(
            trim(readIfPresent("/proc/" + std::to_string(thread) + "/comm").value_or("")));
    } else if (event != 0 && event != PTRACE_EVENT_STOP) {
        // The new one may have stopped, run and ended before its parent is heard from.
        siginfo_t ignored{};
        if (::waitid(P_PID, other, &ignored, WSTOPPED | WNOHANG | WNOWAIT | __WALL) == 0)
            enrol(static_cast<pid_t>(other));
    } else if (event == 0 && writes_ == Writes::Brokered) {
        StoppedCall::hideInterruption(thread);
    }
    ::ptrace(PTRACE_CONT, thread, nullptr, event == 0 ? WSTOPSIG(status) : 0);
}

void ProcessTree::judgeFork(const StoppedCall& call) {
    if (processes_.size() + forking_.size() < limit_ + (servesForks_ ? 1 : 0) ||
        isServer(call.thread())) {
        forking_.insert(call.thread());
        return;
    }
    events_ |= protocol::RefusedProcess;
    call.answer(-EAGAIN);
}

bool ProcessTree::isOwnGroup(pid_t group) const {
    return group > 1 && group != ::getpgrp() &&
           std::ranges::any_of(processes_, [&](pid_t one) { return ::getpgid(one) == group; });
}

void ProcessTree::judgeSignal(const StoppedCall& call) {
    const pid_t target = call.integer(0);
    const int signal = call.integer(call.number() == SYS_tgkill ? 2 : 1);
    if (isServer(call.thread()) && target == protocol::wholeTree) {
        if (signal == SIGKILL) end();
        return call.answer(takeEvents());
    }
    const bool isAllowed = target > 0    ? threads_.contains(target) && !isServer(target)
                           : target == 0 ? isOwnGroup(::getpgid(call.thread()))
                                         : target != INT_MIN && isOwnGroup(-target);
    if (isAllowed) {
        sentKill_ = sentKill_ || (signal == SIGKILL && !isServer(call.thread()));
    } else {
        // For a process that has ended and that its parent has yet to wait for, this succeeds.
        const bool isInSession = target > 0 && ::getsid(target) == ::getsid(0);
        call.answer(isInSession ? 0 : -ESRCH);
    }
}

void ProcessTree::refuse(const StoppedCall& call) {
    const auto quiet = quietErrorFor(call);
    if (!quiet) events_ |= refusalOf(call.number());
    call.answer(-quiet.value_or(ENOSYS));
}

void ProcessTree::judge(const StoppedCall& call) {
    switch (static_cast<Traced>(call.tag())) {
        case Traced::Fork:
            return judgeFork(call);
        case Traced::Signal:
            return judgeSignal(call);
        case Traced::Group:
            // In a group of the grader's, a process could signal all of that group.
            if (const pid_t group = call.integer(1);
                group != 0 && !isOwnGroup(group) && (!threads_.contains(group) || isServer(group)))
                call.answer(-EPERM);
            return;
        case Traced::Session:
            // ProcessWatch finds a run's processes by their session, so none may start another.
            // `setsid` makes a new process group instead, which is all that most callers want.
            return call.replaceWith(SYS_setpgid);
        case Traced::Attributes: {
            const long result = call.changeAttributes(scratch_);
            if (result == -EPERM) events_ |= protocol::RefusedPath;
            return call.answer(result);
        }
        case Traced::Input:
            return handlers_.onInput(call);
        case Traced::Opening:
            return handlers_.onOpening(call);
        case Traced::Write:
            if (isRefusedPath(call.firstPath(), scratch_)) events_ |= protocol::RefusedPath;
            return;
        default:
            return refuse(call);
    }
}

void ProcessTree::signalAll(int signal) const {
    for (const pid_t process : processes_) {
        if (!isServer(process)) ::kill(process, signal);
    }
}

void ProcessTree::end() {
    using namespace std::chrono;
    const auto deadline = steady_clock::now() + 250ms;
    while (!isEmpty() && steady_clock::now() < deadline) attend({}, 10);
    isEnding_ = true;
    signalAll(SIGKILL);
    while (!isEmpty()) attend({}, 10);
    // One whose parent was killed in the middle of `fork` has yet to be heard from.
    siginfo_t any{};
    while (!servesForks_ && ::waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0)
        attend({}, 10);
    isEnding_ = false;
}

unsigned ProcessTree::takeEvents() {
    const unsigned events = std::exchange(events_, 0) | (sentKill_ ? protocol::SentKill : 0U) |
                            (wasKilled_ && !sentKill_ ? protocol::KilledFromOutside : 0U);
    sentKill_ = wasKilled_ = false;
    return events;
}

std::set<std::string> ProcessTree::takePrograms() { return std::exchange(programs_, {}); }

void superviseForkServer(const Policy& policy, Writes writes) {
    ProcessTree tree(policy, writes);
    tree.start(policy.command, policy.environment, {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO});
    // The checker learns of the program's end when its line closes.
    ::close(STDIN_FILENO);
    ::close(STDOUT_FILENO);
    while (!tree.status()) tree.attend();
    const int status = tree.status().value_or(0);
    ::_exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

}  // namespace assay
