#include "harness/harness.hpp"

#include "harness/time_share.hpp"
#include "harness/undefined_check.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {

CheckOutcome RunningHarness::screenFirstVariant(const Problem& problem, const Project& built,
                                                CheckerJob job) {
    constexpr std::uint64_t workOfNewRunner = 8'000'000, workOfCheck = 600'000;
    CheckOutcome all{"", Verdict::Passed};
    all.trial = {job.screening->variants[0]};
    const Strings checks = job.checks;
    for (const Strings& part : {Strings{checks[0]}, Strings(checks.begin() + 1, checks.end())}) {
        if (part.empty() || all.verdict != Verdict::Passed) break;
        job.checks = part;
        all.trial->work += workOfNewRunner;
        for (const CheckOutcome& outcome : runChecks(problem, built, job)) {
            all.verdict = std::max(all.verdict, outcome.verdict);
            all.trial->work += workOfCheck + outcome.steps;
            if (outcome.trial) append(all.trial->reached, outcome.trial->reached);
        }
    }
    return all;
}

std::vector<CheckOutcome> RunningHarness::screen(const Problem& problem, const Project& built,
                                                 CheckerJob job) {
    Screening& left = *job.screening;
    std::vector<CheckOutcome> outcomes;
    while (!left.variants.empty() && left.work > 0 &&
           (outcomes.empty() || outcomes.back().verdict != Verdict::Passed)) {
        const auto tried = screensVariants() ? runChecks(problem, built, job)
                                             : std::vector{screenFirstVariant(problem, built, job)};
        for (const CheckOutcome& outcome : tried) {
            std::erase(left.variants, outcome.trial->variant);
            left.work -= std::min(left.work, outcome.trial->work);
        }
        append(outcomes, tried);
    }
    return outcomes;
}

std::vector<CheckOutcome> calibrationOf(const CheckerJob& job) {
    if (job.subject == Subject::Reference) return {};
    return json::read<Evidence>(readFile(job.calibration)).value().checks;
}

Evidence RunningHarness::run(const Problem& problem, const Project& project, CheckerJob job) {
    Evidence evidence = runBuilt(problem, project, job);
    if (project.runsInShell)
        parts_.toolkits.of(project).blameMachine(problem, job.subject, calibrationOf(job),
                                                 evidence);
    return evidence;
}

Evidence RunningHarness::runBuilt(const Problem& problem, const Project& project, CheckerJob job) {
    const BuiltProgram program = parts_.build(problem, project, job.subject);
    if (!program.canRun()) return program.evidence();
    CheckerJob runnable = program.runnable(job);
    const std::vector<CheckOutcome> calibration =
        runnable.isLimitedByTime() ? calibrationOf(job) : std::vector<CheckOutcome>();
    for (const CheckOutcome& reference : calibration) {
        if (has(job.checks, reference.name))
            runnable.referenceSeconds.raiseTo(reference.longestRun);
    }
    if (job.screening) return program.evidence(screen(problem, program.project(), runnable));
    auto runSome = [&, turn = runnable](const Strings& checks) mutable {
        turn.checks = checks;
        return runChecks(problem, program.project(), turn);
    };
    auto outcomes = job.deadline ? runInTurns(problem, runnable, program.evidence(), runSome)
                                 : runChecks(problem, program.project(), runnable);
    if (!project.runsInShell)
        checkWithoutSanitizers(*this, problem, project, std::move(job), outcomes);
    return program.evidence(std::move(outcomes));
}

}  // namespace assay
