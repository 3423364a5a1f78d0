#pragma once

#include <functional>
#include <set>

#include "calls/budget.hpp"
#include "calls/caller.hpp"
#include "calls/runner_link.hpp"
#include "harness/like_reference/culprits.hpp"
#include "harness/like_reference/pace.hpp"

namespace assay::sequences {

/// Takes one answer through a recording.
class SequenceRun {
public:
    /// Simpler sequences with the reference's results, from that candidate on.
    using Simplifier = std::function<ShrinkReply(const Sequence& failing, int first)>;

    /// `simplifier` is empty where there is no reference, as in a kit.
    SequenceRun(const CheckerJob& job, const Recording& recording, Simplifier simplifier)
        : job_(job),
          recording_(recording),
          simplifier_(std::move(simplifier)),
          runner_(job),
          caller_(runner_) {}

    std::vector<CheckOutcome> run(const Strings& checks);

private:
    struct Attempt {
        std::vector<Fate> fates;
        std::map<std::size_t, Reply> failed;  ///< by step
    };
    struct Counterexample {
        Sequence sequence;
        Reply reply;  ///< to its last step
    };

    Attempt attempt(const Sequence& sequence, const std::vector<Member>& members);
    bool skipsNothing() const { return job_.limits.stepSurplus == Limits::unlimited; }
    /// Running out of steps is then no failure, but the cases count as skipped.
    void excuseSlowMembers(Fates& fates);
    std::optional<Counterexample> failingPartOf(const Sequence& sequence, int member);
    Counterexample shrunk(StepAt at);
    Failure failureOf(const Counterexample& example) const;
    bool failsOnlyForOrder(int member) const;
    /// What each member that passed does otherwise than the reference, in the words of a flag.
    std::map<int, std::string> findLeewayTaken();
    void explain(const Charge& charge, const std::map<int, Charge>& charges, CheckOutcome& outcome);

    const CheckerJob& job_;
    const Recording& recording_;
    Simplifier simplifier_;
    RunnerLink runner_;
    Caller caller_;
    std::set<int> disabled_;
    std::map<int, Pace> paces_;
    std::map<int, int> unfinished_;  ///< each member's calls that ran out, or would have
    std::map<std::string, CheckOutcome> outcomes_;
    std::map<StepAt, Reply> failures_;
    std::uint64_t steps_ = 0;
};

}  // namespace assay::sequences
