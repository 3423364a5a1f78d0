#include "harness/time_share.hpp"

#include "util/lists.hpp"

namespace assay {
namespace {

// Each turn starts a runner, so quick checks go several at a time.
constexpr std::int64_t mostChecksInTurn = 8;

/// One criterion's checks that have yet to run.
struct CheckQueue {
    const Criterion* criterion;
    Strings waiting;
    Moment::duration spent{};
    std::int64_t turnSize = 1;
};

// A failure in white space alone still earns a share. Where our files stand in, two runs are
// compared by how many checks they pass.
bool losesAll(const Problem& problem, const Criterion& criterion, const CheckOutcome& outcome) {
    return !criterion.proportional && problem.useReference.empty() &&
           outcome.verdict == Verdict::Failed && outcome.failure.kind != FailureKind::Layout &&
           has(criterion.checks, outcome.name);
}

CheckOutcome skipped(const std::string& name, Skip why) {
    CheckOutcome outcome{name, Verdict::Failed};
    outcome.skip = why;
    outcome.failure.message = why == Skip::OutOfTime ? "not checked, as the time ran out"
                                                     : "not checked, as an earlier check failed";
    if (why == Skip::OutOfTime) outcome.flags = {{DoubtKind::OutOfTime}};
    return outcome;
}

}  // namespace

std::vector<CheckOutcome> runInTurns(
    const Problem& problem, const CheckerJob& job,
    const std::function<std::vector<CheckOutcome>(const Strings& checks)>& run,
    const std::function<Moment()>& now) {
    std::vector<CheckQueue> queues;
    for (const Criterion& criterion : problem.criteria) {
        Strings own = job.checks;
        std::erase_if(own, [&](const std::string& name) { return !has(criterion.checks, name); });
        if (!own.empty()) queues.push_back({&criterion, std::move(own)});
    }
    const Moment deadline = job.deadline.value_or(Moment::max());
    // A check that hangs may be run twice, to be sure.
    const std::chrono::seconds longestCheck(2 * (job.limits.cpuSeconds + job.limits.waitSeconds));
    std::map<std::string, CheckOutcome> done;
    while (!queues.empty() && (done.empty() || now() < deadline)) {
        CheckQueue& next = *std::ranges::min_element(queues, {}, &CheckQueue::spent);
        const Moment start = now();
        const std::int64_t affordable = (deadline - start) / std::ssize(queues) / longestCheck;
        const std::int64_t size = std::min(
            {next.turnSize, std::max<std::int64_t>(affordable, 1), std::ssize(next.waiting)});
        const std::vector<CheckOutcome> outcomes =
            run({next.waiting.begin(), next.waiting.begin() + size});
        next.waiting.erase(next.waiting.begin(), next.waiting.begin() + size);
        next.spent += now() - start;
        const bool hasFailure =
            findBy(outcomes, &CheckOutcome::verdict, Verdict::Failed) != nullptr;
        next.turnSize = hasFailure ? 1 : std::min(2 * size, mostChecksInTurn);
        for (const CheckOutcome& outcome : outcomes) {
            done.emplace(outcome.name, outcome);
            for (CheckQueue& queue : queues) {
                std::erase(queue.waiting, outcome.name);
                if (losesAll(problem, *queue.criterion, outcome)) queue.waiting.clear();
            }
        }
        std::erase_if(queues, [](const CheckQueue& queue) { return queue.waiting.empty(); });
    }
    std::vector<CheckOutcome> outcomes;
    for (const std::string& name : job.checks) {
        const bool isWanted = std::ranges::any_of(
            queues, [&](const CheckQueue& queue) { return has(queue.waiting, name); });
        outcomes.push_back(done.contains(name)
                               ? done.at(name)
                               : skipped(name, isWanted ? Skip::OutOfTime : Skip::AfterFailure));
    }
    return outcomes;
}

}  // namespace assay
