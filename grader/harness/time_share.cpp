#include "harness/time_share.hpp"

#include "util/lists.hpp"

namespace assay {
namespace {

/// One criterion's checks that have yet to run.
struct CheckQueue {
    const Criterion* criterion;
    Strings waiting;
    Moment::duration spent{};

    /// A turn may be of one check, so what earlier turns have run breaks a tie.
    auto served() const { return std::pair(spent, criterion->checks.size() - waiting.size()); }
};

// Whether this failure loses the whole criterion, so that its other checks need not run. Never with
// `use_reference`, where two runs are compared by how many checks they pass.
bool losesAll(const Problem& problem, const Criterion& criterion, const CheckOutcome& outcome) {
    const bool isSlow =
        has(std::array{FailureKind::StepLimit, FailureKind::TimeLimit, FailureKind::Blocked},
            outcome.failure.kind);
    const bool mayBeUndefined = problem.program && problem.program->undefinedShare > 0 && !isSlow;
    return !criterion.proportional && problem.useReference.empty() &&
           outcome.verdict == Verdict::Failed && !outcome.mayEarnShare() && !mayBeUndefined &&
           has(criterion.checks, outcome.name);
}

bool earnsSomething(const CheckOutcome& outcome) {
    return outcome.verdict == Verdict::Passed || outcome.mayEarnShare();
}

}  // namespace

CheckOutcome skippedCheck(const std::string& name, Skip why) {
    CheckOutcome outcome{name, Verdict::Failed};
    outcome.skip = why;
    outcome.failure.message = why == Skip::OutOfTime ? "not checked, as the time ran out"
                                                     : "not checked, as an earlier check failed";
    if (why == Skip::OutOfTime) outcome.flags = {{DoubtKind::OutOfTime}};
    return outcome;
}

std::vector<CheckOutcome> runInTurns(
    const Problem& problem, const CheckerJob& job, Evidence ofBuild,
    const std::function<std::vector<CheckOutcome>(const Strings& checks)>& run,
    const std::function<Moment()>& now) {
    std::vector<CheckQueue> queues;
    for (const Criterion& criterion : problem.criteria) {
        Strings own = job.checks;
        std::erase_if(own, [&](const std::string& name) { return !has(criterion.checks, name); });
        if (!own.empty()) queues.push_back({&criterion, std::move(own)});
    }
    const Moment deadline = job.deadline.value_or(Moment::max());
    std::map<std::string, CheckOutcome> done;
    // Failures have yet to be explained, or made safe to show, so they count as not run.
    const auto reportEarned = [&] {
        ofBuild.checks.clear();
        for (const std::string& name : job.checks)
            ofBuild.checks.push_back(done.contains(name) && earnsSomething(done.at(name))
                                         ? done.at(name)
                                         : skippedCheck(name, Skip::OutOfTime));
        job.reportEarned(ofBuild);
    };
    while (!queues.empty() && (done.empty() || now() < deadline)) {
        CheckQueue& next = *std::ranges::min_element(queues, {}, &CheckQueue::served);
        const Moment start = now();
        // One at a time, as nothing foretells which check will hang, or for how long.
        const std::vector<CheckOutcome> outcomes = run({next.waiting.front()});
        next.waiting.erase(next.waiting.begin());
        next.spent += now() - start;
        for (const CheckOutcome& outcome : outcomes) {
            done.emplace(outcome.name, outcome);
            for (CheckQueue& queue : queues) {
                std::erase(queue.waiting, outcome.name);
                if (losesAll(problem, *queue.criterion, outcome)) queue.waiting.clear();
            }
        }
        std::erase_if(queues, [](const CheckQueue& queue) { return queue.waiting.empty(); });
        if (job.reportEarned && std::ranges::any_of(outcomes, earnsSomething)) reportEarned();
    }
    std::vector<CheckOutcome> outcomes;
    for (const std::string& name : job.checks) {
        const bool isWanted = std::ranges::any_of(
            queues, [&](const CheckQueue& queue) { return has(queue.waiting, name); });
        outcomes.push_back(done.contains(name) ? done.at(name)
                                               : skippedCheck(name, isWanted ? Skip::OutOfTime
                                                                             : Skip::AfterFailure));
    }
    return outcomes;
}

}  // namespace assay
