#include "harness/race_check.hpp"

#include <iostream>
#include <mutex>

#include "assay/protocol.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// Wrong answers are checked for races too. A race may spoil the result in one run and not in the
// next, and the report must be the same either way.
bool needsRaceCheck(const CheckOutcome& outcome) {
    const FailureKind kind = outcome.failure.kind;
    return (outcome.events & protocol::StartedThread) != 0 &&
           (outcome.verdict == Verdict::Passed || kind == FailureKind::WrongAnswer ||
            outcome.mayEarnShare());
}

std::vector<CheckOutcome> runUnderThreadSanitizer(Harness& harness, const Problem& problem,
                                                  Project project, CheckerJob job) {
    constexpr int slowdown = 10;
    project.sanitizer = Sanitizer::Thread;
    job.deadline.reset();  // These checks have ended once, and must not pass unwatched.
    job.limits.cpuSeconds *= slowdown;
    job.limits.waitSeconds *= slowdown;
    try {
        return harness.run(problem, project, job).checks;
    } catch (const GraderError& error) {
        static std::once_flag told;
        std::call_once(told, [&] {
            std::cerr << "Data races cannot be checked: " << printable(error.what()) << '\n';
        });
        return {};
    }
}

}  // namespace

Evidence runWithRaceCheck(Harness& harness, const Problem& problem, const Project& project,
                          const CheckerJob& job) {
    const Doubt unchecked{DoubtKind::RacesUnchecked};
    CheckerJob first = job;
    if (job.reportEarned) {
        first.reportEarned = [&](Evidence earned) {
            if (std::ranges::any_of(earned.checks, needsRaceCheck))
                earned.flags.push_back(unchecked);
            job.reportEarned(std::move(earned));
        };
    }
    Evidence evidence = harness.run(problem, project, std::move(first));
    if (std::ranges::none_of(evidence.checks, needsRaceCheck)) return evidence;
    const std::vector<CheckOutcome> calibration = calibrationOf(job);
    CheckerJob again = job;
    std::erase_if(again.checks, [&](const std::string& name) {
        const CheckOutcome* own = findBy(evidence.checks, &CheckOutcome::name, name);
        const CheckOutcome* reference = findBy(calibration, &CheckOutcome::name, name);
        return own == nullptr || !needsRaceCheck(*own) ||
               (reference != nullptr && has(reference->flags, unchecked));
    });
    std::vector<CheckOutcome> watched;
    if (!again.checks.empty()) watched = runUnderThreadSanitizer(harness, problem, project, again);
    for (CheckOutcome& outcome : evidence.checks) {
        if (!needsRaceCheck(outcome)) continue;
        const CheckOutcome* second = findBy(watched, &CheckOutcome::name, outcome.name);
        if (second != nullptr && second->failure.kind == FailureKind::DataRace &&
            second->failure.location.line != 0 && job.subject == Subject::Submission) {
            outcome.verdict = Verdict::Failed;
            outcome.failure = second->failure;
            outcome.soleFaults.clear();
            outcome.skippedCases = 0;
        } else if (second == nullptr || second->verdict != outcome.verdict) {
            outcome.flags.push_back(unchecked);
        }
    }
    return evidence;
}

}  // namespace assay
