#include "harness/harness.hpp"

#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

CheckOutcome screenFirstVariant(CheckerJob job, const Project& built, const RunChecks& runChecks) {
    constexpr std::uint64_t workOfNewRunner = 8'000'000, workOfCheck = 600'000;
    CheckOutcome all{"", Verdict::Passed};
    all.trial = {job.screening->variants[0]};
    const Strings checks = job.checks;
    for (const Strings& part : {Strings{checks[0]}, Strings(checks.begin() + 1, checks.end())}) {
        if (part.empty() || all.verdict != Verdict::Passed) break;
        job.checks = part;
        all.trial->work += workOfNewRunner;
        for (const CheckOutcome& outcome : runChecks(job, built)) {
            all.verdict = std::max(all.verdict, outcome.verdict);
            all.trial->work += workOfCheck + outcome.steps;
        }
    }
    return all;
}

std::vector<CheckOutcome> screenAll(CheckerJob job, const Project& built,
                                    const RunChecks& runChecks) {
    Screening& left = *job.screening;
    std::vector<CheckOutcome> outcomes;
    while (!left.variants.empty() && left.work > 0 &&
           (outcomes.empty() || outcomes.back().verdict != Verdict::Passed)) {
        const auto tried = left.isOneByOne ? std::vector{screenFirstVariant(job, built, runChecks)}
                                           : runChecks(job, built);
        for (const CheckOutcome& outcome : tried) {
            std::erase(left.variants, outcome.trial->variant);
            left.work -= std::min(left.work, outcome.trial->work);
        }
        append(outcomes, tried);
    }
    return outcomes;
}

}  // namespace

std::vector<CheckOutcome> calibrationOf(const CheckerJob& job) {
    if (job.subject == Subject::Reference) return {};
    return json::read<Evidence>(readFile(job.calibration)).value().checks;
}

Evidence buildAndRun(const Machine& machine, Toolkit& toolkit, const Problem& problem,
                     const Project& project, CheckerJob job, const RunChecks& runChecks) {
    const auto workspace = machine.sandbox().newWorkspace();
    const Build build = toolkit.build(problem, project, *workspace);
    Evidence evidence;
    evidence.obstacle = build.obstacle;
    evidence.diagnostics = build.diagnostics;
    evidence.notes = build.notes;
    if (!build.obstacle.empty()) return evidence;
    for (const Omission& omission : build.omissions) {
        if (job.subject != Subject::Reference || omission.use == Use::IfNeeded) continue;
        const std::string line = omission.firstLine == 0 ? "" : format(":{}", omission.firstLine);
        return {omission.file + line + " does not compile", omission.errors};
    }

    // The heap limit is counted inside; this bounds what escapes the count, and the sanitizer.
    job.residentMb = std::min(2 * job.limits.memoryMb + job.limits.stackMb, machine.memoryCapMb());
    job.runner = machine.sandbox().command(*workspace, build.runner);
    job.scratch = workspace->scratch();
    job.runnerHoldsStudentCode = build.runner.role == Role::VirtualMachine;
    job.runnerSpellsCalls = build.spellsCalls;
    job.batchesCalls = machine.takes(Shortcut::Batches) && build.runner.role == Role::ForkServer &&
                       !job.limits.allowsThreads() && job.data.empty() && !job.screening;
    evidence.checks =
        job.screening ? screenAll(job, build.built, runChecks) : runChecks(job, build.built);
    // An answer may have failed for want of room to write.
    if (findBy(evidence.checks, &CheckOutcome::verdict, Verdict::Failed) != nullptr)
        requireFreeSpace(workspace->path());
    toolkit.explain(problem, build, *workspace, evidence);
    return evidence;
}

}  // namespace assay
