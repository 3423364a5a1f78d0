// For an answer that may start processes. The sandbox's tracer counts and ends them.

#include <stdio_ext.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "runner.hpp"

namespace assay::runner::processes {
namespace {

pid_t workerId = 0;

}  // namespace

void beginWorker() {
    workerId = ::getpid();
    if (!setup.allowsProcesses) return;
    ::setpgid(0, 0);
    // A program with child processes may send these signals itself, so they get their default
    // actions.
    for (const int signal : {SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2})
        std::signal(signal, SIG_DFL);
}

bool isChild() { return setup.allowsProcesses && ::getpid() != workerId; }

// Standard input is a file here, which `exit` would wind back for the parent too.
void leaveInputAlone() { ::__fpurge(stdin); }

void dieBy(int signal) {
    std::signal(signal, SIG_DFL);
    sigset_t only;
    ::sigemptyset(&only);
    ::sigaddset(&only, signal);
    ::sigprocmask(SIG_UNBLOCK, &only, nullptr);
    ::raise(signal);
    ::_exit(1);
}

unsigned takeEvents(Then then) {
    if (!setup.allowsProcesses) return 0;
    const int events = ::kill(protocol::wholeTree, then == Then::EndAll ? SIGKILL : 0);
    return events > 0 ? events : 0;
}

}  // namespace assay::runner::processes
