#pragma once

#include <map>

#include "assay/proxy.hpp"
#include "checker/runner_link.hpp"

namespace assay {

/// Unwinds a check once its case has failed. Not a std::exception, so a check cannot swallow it
/// by accident.
struct CaseFailed {};

struct MadeCall {
    detail::Call call;
    Reply reply;
};

/// What is known about one case: a plain TEST, or one input of a property.
struct Case {
    std::vector<MadeCall> calls;  ///< the last one, after any earlier ones in the same program
    std::function<Picture()> illustration;
    std::string shownAs;

    bool failed = false;
    bool inconclusive = false;  ///< it failed only for want of a full budget
    std::string kind = "wrong-answer";
    std::string message;
    std::function<std::string()> actual;
    std::function<std::string()> expected;

    /// How the last call ended; Returned if there was none.
    Ending ending() const { return calls.empty() ? Ending::Returned : calls.back().reply.ending; }
};

/// The state behind the check-writing API: the runner, the budget and the case under way.
class Session {
public:
    explicit Session(CheckerJob job);
    static Session& current();

    /// Loads the student's code once. Returns what it lacks, if it cannot be loaded for that.
    std::optional<std::string> findMissingDefinition();

    void beginCheck(const std::string& name, const CheckOutcome* reference);
    CheckOutcome endCheck();

    void call(detail::Call call, const std::function<void(wire::Reader&)>& receive);
    /// Records a failed GoogleTest or RapidCheck assertion, unless the case has already failed.
    void noteAssertion(const std::string& text);
    /// Records that the check itself, or the machine, is at fault.
    void noteFault(const std::string& text);
    bool hasFault() const { return !fault_.empty(); }

    void beginProgram();
    void endProgram() { isolation_ = protocol::Isolation::Alone; }

    const CheckerJob& job() const { return job_; }
    std::uint64_t nextSeed() { return seed_++; }
    std::size_t bytesSent() const { return bytesSent_; }

    Case thisCase;
    Budget budget;
    CheckOutcome outcome;
    Cost* meter = nullptr;  ///< where calls add their cost, during `measure`

private:
    Reply send(const detail::Call& call);
    void account(const detail::Call& call, const Reply& reply, const Allowance& allowance);
    bool countsLookFalse(const detail::Call& call, const Reply& reply);
    Failure describeFailure();

    CheckerJob job_;
    RunnerLink link_;
    protocol::Isolation isolation_ = protocol::Isolation::Alone;
    std::map<std::string, std::pair<std::uint64_t, Reply>> failedCalls_;
    std::string fault_;
    std::uint64_t seed_ = 0;
    std::size_t callCount_ = 0;
    std::size_t bytesSent_ = 0;
};

}  // namespace assay
