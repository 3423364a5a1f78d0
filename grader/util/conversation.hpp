#pragma once

#include "util/process.hpp"

namespace assay {

/// A watched child that answers each message with one of its own. A message is a little-endian
/// 32-bit length and then that many bytes.
class Conversation {
public:
    Conversation(const Strings& command, std::size_t longestAnswer)
        : process_(command), watch_(process_.id()), longestAnswer_(longestAnswer) {}

    /// With no message, the child passed a limit, ended or broke the framing, and is of no more
    /// use.
    struct Answer {
        std::optional<std::string> message;
        Overrun overrun = Overrun::None;
        bool childEnded = false;
    };

    Answer ask(std::string_view message, const WatchLimits& limits);
    /// Waits for a message that the child sends unasked.
    Answer listen(const WatchLimits& limits) { return exchange({}, limits); }

    Process& process() { return process_; }
    /// What the last answer took.
    const ProcessWatch& watch() const { return watch_; }

private:
    Answer exchange(std::string_view unsent, const WatchLimits& limits);

    Process process_;
    ProcessWatch watch_;
    std::size_t longestAnswer_;
};

}  // namespace assay
