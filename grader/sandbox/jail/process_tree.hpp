#pragma once

#include <poll.h>

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <span>

#include "sandbox/jail/confine.hpp"
#include "sandbox/jail/stopped_call.hpp"
#include "util/descriptor.hpp"

namespace assay {

/// A program that may start others. This process traces them all, so it knows each one: it bounds
/// their number, keeps their signals among them, and takes them along if it dies. It uses ptrace,
/// as a signal would make `fork` fail while it waited for a seccomp notification, like the
/// broker's.
class ProcessTree {
public:
    ProcessTree(const Policy& policy, Writes writes);

    /// Callbacks, each optional, that run before a traced system call.
    struct Handlers {
        std::function<void(const StoppedCall&)> onInput;    ///< a read of standard input
        std::function<void(const StoppedCall&)> onOpening;  ///< of a file that is to be read
    };

    /// Starts the first process, with these standard streams.
    void start(const Strings& command, const Strings& environment, std::array<int, 3> streams,
               Handlers handlers = {});
    /// Waits until a process needs attention, one of `others` is ready, or the time has passed.
    void attend(std::span<pollfd> others = {}, int milliseconds = -1);
    /// The first process's, as `wait` gives it, once that has ended.
    std::optional<int> status() const { return status_; }
    /// Whether none is left but a fork server.
    bool isEmpty() const { return threads_.size() == (servesForks_ && !status_ ? 1U : 0U); }
    void signalAll(int signal) const;
    /// Gives those that are left a moment to finish, and kills them. A fork server stays.
    void end();

    /// These two give what happened since they were last called. The events are bits of
    /// `protocol::Event` and `protocol::TreeEvent`.
    unsigned takeEvents();
    std::set<std::string> takePrograms();

private:
    [[noreturn]] void enterFilter(const Strings& command, const Strings& environment,
                                  std::array<int, 3> streams) const;
    void follow(pid_t thread, int status);
    void noteEnd(pid_t thread, int status);
    void judge(const StoppedCall& call);
    void judgeFork(const StoppedCall& call);
    void judgeSignal(const StoppedCall& call);
    void refuse(const StoppedCall& call);
    bool isOwnGroup(pid_t group) const;
    bool isServer(pid_t process) const { return servesForks_ && process == first_; }

    fs::path scratch_;
    std::size_t limit_;
    bool servesForks_;  ///< the first process is the C++ runner, and none of the student's
    Writes writes_;
    std::string filter_;
    Descriptor childSignals_;

    Handlers handlers_;
    pid_t first_ = 0;
    std::optional<int> status_;
    std::set<pid_t> threads_, processes_;
    std::set<pid_t> forking_;  ///< threads that have leave to start a process
    bool hasListener_ = false;
    bool isEnding_ = false;
    bool wasKilled_ = false, sentKill_ = false;
    unsigned events_ = 0;
    std::set<std::string> programs_;
};

/// Runs a fork server whose workers may start processes, and ends as it does.
[[noreturn]] void superviseForkServer(const Policy& policy, Writes writes);

/// Serves as the runner for commands, which makes each call by starting a shell.
[[noreturn]] void serveShell(const Policy& policy, Writes writes);

}  // namespace assay
