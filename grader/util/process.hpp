#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "util/descriptor.hpp"
#include "util/files.hpp"
#include "util/process_watch.hpp"
#include "util/text.hpp"

namespace assay {

/// Finds a program on PATH, or checks a path to one.
std::optional<fs::path> findProgram(const std::string& name);

/// A child with an empty environment whose standard input and output are one socket.
/// Its standard error is kept apart. It is ended when this object goes.
class Process {
public:
    explicit Process(const Strings& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    pid_t id() const { return id_; }

    /// Sends what the socket takes without waiting, and drops that from `bytes`.
    void sendSome(std::string_view& bytes);
    void closeInput();
    enum class Transfer { Progress, Quiet, Closed };
    /// Waits briefly to send from `unsent` or to append to `received`.
    Transfer transfer(std::string_view& unsent, std::string& received);

    /// The start of what the child has written to standard error.
    std::string errors() const;
    /// Waits for the end: the exit status, or 128 plus the signal.
    int wait();
    /// Asks the child to end, and waits.
    int stop();

private:
    pid_t id_ = -1;
    Descriptor socket_;
    Descriptor errors_;
    std::optional<int> status_;
};

/// Whether this exit status shows a signal that a person or the system sends, not a crash.
bool wasKilledFromOutside(int status);

struct Finished {
    int status = 0;
    std::string output;
    std::string errors;
    Overrun overrun = Overrun::None;

    bool succeeded() const { return status == 0 && overrun == Overrun::None; }
};

/// Runs a command to its end. Limits apply to the session that the command leads.
Finished run(const Strings& command, std::string_view input = {},
             const std::optional<WatchLimits>& limits = std::nullopt);

}  // namespace assay
