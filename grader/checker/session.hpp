#pragma once

#include "checker/blame.hpp"
#include "checker/budget.hpp"
#include "checker/caller.hpp"
#include "model/checker_job.hpp"

namespace assay {

/// The state behind the check-writing API: the check under way, its budget and its case. That API
/// is free functions, so they find the one session through `current`.
class Session {
public:
    Session(const CheckerJob& job, Runner& runner);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    static bool exists();
    static Session& current();

    /// Loads the student's code once. Returns what it lacks, if it cannot be loaded for that.
    std::optional<std::string> findMissingDefinition();

    /// Nothing of an earlier check carries over. `reference` is null while calibrating.
    void beginCheck(const std::string& name, const CheckOutcome* reference);
    CheckOutcome endCheck();

    /// Throws CaseFailed unless the call returns.
    void call(detail::Call call, const std::function<void(wire::Reader&)>& receive);
    void beginProgram() { isolation_ = protocol::Isolation::Start; }
    void endProgram() { isolation_ = protocol::Isolation::Alone; }
    /// Whether all of the calls returned. One that did not is forgiven.
    bool attempt(const std::function<void()>& calls);
    /// Adds what the calls cost to `cost`, and marks the check as one about method.
    void measure(Cost& cost, const std::function<void()>& calls);
    void noteGrowth(Growth growth) { check_.outcome.growth = std::move(growth); }

    /// Fails the case, unless it has failed already.
    void noteFailure(const std::string& message, std::optional<Comparison> comparison = {},
                     const std::string& kind = "wrong-answer");
    /// Likewise, from the text of a GoogleTest or RapidCheck assertion.
    void noteAssertion(const std::string& text);
    /// Records that the check itself, or the machine, is at fault.
    void noteFault(const std::string& text);
    bool hasFault() const { return !check_.fault.empty(); }

    const CheckerJob& job() const { return job_; }
    Case& thisCase() { return check_.thisCase; }
    Budget& budget() { return check_.budget; }
    std::uint64_t nextSeed() { return check_.seed++; }
    std::size_t bytesSent() const { return check_.bytesSent; }

private:
    struct Check {
        Budget budget;
        std::uint64_t seed = 0;
        const ReferenceCalls* reference = nullptr;
        CheckOutcome outcome;
        Case thisCase;
        std::string fault;
        Cost* meter = nullptr;  ///< where calls add their cost, during `measure`
        std::size_t callCount = 0;
        std::size_t bytesSent = 0;
        int failuresForgiven = 0;
    };

    Reply send(const detail::Call& call);
    bool countsLookFalse(const Reply& reply);
    Likeness compareWithReference(const MadeCall& made) const;
    Failure describeFailure();

    const CheckerJob& job_;
    Runner& runner_;
    Caller caller_;
    protocol::Isolation isolation_ = protocol::Isolation::Alone;
    Check check_;
};

}  // namespace assay
