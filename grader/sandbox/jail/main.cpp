// assay-jail: runs one command under a Policy, and leaves none of its processes behind.
//
// The first process only supervises. It leads a new session, hears of its parent's death, and
// kills the command's process group, which only a traced process can leave; see process_tree.hpp.

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "sandbox/jail/confine.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

constexpr int jailFailure = 125;

int supervise(const Policy& policy) {
    sigset_t awaited;
    ::sigemptyset(&awaited);
    for (const int signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) ::sigaddset(&awaited, signal);
    ::sigprocmask(SIG_SETMASK, &awaited, nullptr);
    std::signal(SIGCHLD, SIG_DFL);
    const pid_t parent = ::getppid();
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (::getppid() != parent) return jailFailure;
    ::setsid();

    const pid_t child = ::fork();
    if (child < 0) throwSystemError("start a process");
    ::setpgid(child, child);
    if (child == 0) confineAndRun(policy);

    siginfo_t ended{};
    // The child is left unreaped until its group is dead, so that its number cannot be reused.
    while (ended.si_pid == 0) {
        const int signal = ::sigwaitinfo(&awaited, nullptr);
        ::waitid(P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (signal > 0 && signal != SIGCHLD) break;
    }
    ::kill(-child, SIGKILL);
    while (::wait(nullptr) > 0) {
    }
    if (ended.si_pid == 0) return 128 + SIGTERM;
    return ended.si_code == CLD_EXITED ? ended.si_status : 128 + ended.si_status;
}

}  // namespace
}  // namespace assay

int main(int count, char** arguments) {
    try {
        assay::Strings words(arguments + 1, arguments + count);
        if (!words.empty() && words[0] == assay::insideBubblewrap) {
            words.erase(words.begin());
            assay::restrictAndRun(assay::Policy::fromArguments(words));
        }
        return assay::supervise(assay::Policy::fromArguments(words));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "assay-jail: %s\n", error.what());
        return assay::jailFailure;
    }
}
