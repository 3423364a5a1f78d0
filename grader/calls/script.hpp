#pragma once

#include "calls/runner.hpp"

namespace assay {

/// Calls that a check made of the reference one after another, and will make of a right answer.
struct CallSequence {
    std::size_t first = 0;  ///< how many calls of the check came before
    std::vector<Request> requests;
};

/// Notes which of the reference's calls can be sent in batches.
///
/// An answer can read all of a batch. So a call follows another in a sequence only if the other's
/// result cannot have shaped it, or the batch would give that result away.
class ScriptWriter {
public:
    /// What the check can do with a call's result.
    enum class Result {
        HandedOn,  ///< anything
        Compared   ///< only compare it with the reference's
    };
    void add(const Request& request, const Reply& reply, Result result);
    /// For a call that met or changed files.
    void addUnbatched();
    /// Lets the next call follow the last, whatever that returned.
    void joinNext();
    /// Whether `joinNext` has let a call follow one whose result the check could have kept.
    bool joinsAfterResult() const { return joinsAfterResult_; }
    void forbidBatches() { showsResults_ = true; }
    /// As text, for a calibration; empty if no batch would be worth sending.
    std::string script() const;

private:
    std::vector<CallSequence> sequences_;
    std::size_t calls_ = 0;
    bool mayContinue_ = false;
    bool mayBeShaped_ = false;  ///< the next call, by the result of the last
    bool joinsCases_ = false;
    bool joinsAfterResult_ = false;
    bool showsResults_ = false;  ///< a batch, or the place where it ends, would give results away
};

std::vector<CallSequence> readScript(const std::string& script);

}  // namespace assay
