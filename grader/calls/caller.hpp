#pragma once

#include <map>
#include <variant>

#include "calls/lookahead.hpp"

namespace assay {

/// Whether a busy machine, or someone's signal, can end a right answer's call in this way.
bool mayBeMachinesFault(const Reply& reply);

/// The calls and writes that led to the present state, from a new program and fresh files.
using History = std::vector<std::variant<Request, InputFile>>;

/// Makes calls whose endings can be relied on. Unless the allowance is reduced, one that may be the
/// machine's fault stands only if a fresh runner ends the same way.
class Caller {
public:
    explicit Caller(Runner& runner) : runner_(runner) {}

    /// Begins a check, whose calls are likely to be these. The runner must have been tidied.
    void expect(std::vector<CallSequence> script) { lookahead_ = Lookahead(std::move(script)); }

    /// Throws GraderError if the runner keeps failing, or no two runs agree.
    Reply call(const Request& request);
    /// Makes the last call again in a fresh runner, after all that it could have seen the effects
    /// of.
    Reply repeat() { return replay(history_); }
    /// Goes through a history in a fresh runner, and returns the last call's reply.
    Reply replay(const History& history);
    const History& history() const { return history_; }
    /// What a call with this isolation would come after.
    const History& historyBefore(protocol::Isolation isolation);

    /// `next` is the isolation that the next call will have.
    void putFile(InputFile file, protocol::Isolation next);
    /// Makes the working folder fresh. Not for use between calls that share a program's state.
    void restoreFiles();

private:
    Reply firstReplyTo(const Request& request);
    Reply confirmed(Reply reply);

    Runner& runner_;
    History history_;
    Lookahead lookahead_;
    /// Checks meet the same small inputs, and a call that fails may be slow. The key holds the
    /// allowance too, and only calls that find and leave fresh files are kept, so a reply from here
    /// is the one that the runner would give.
    std::map<std::string, Reply> failures_;
};

}  // namespace assay
