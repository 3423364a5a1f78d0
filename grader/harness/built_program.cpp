#include "harness/built_program.hpp"

#include "assignment/programs.hpp"
#include "harness/data_folders.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {

BuiltProgram::BuiltProgram(const Machine& machine, Toolkits& toolkits, const Problem& problem,
                           const Project& project, Subject subject)
    : machine_(machine),
      toolkit_(toolkits.of(project)),
      problem_(problem),
      subject_(subject),
      workspace_(machine.sandbox().newWorkspace()),
      build_(toolkits.of(project).build(problem, project, *workspace_)),
      launch_(launchOf(problem, project)) {
    for (const Omission& omission : build_.omissions) {
        if (subject != Subject::Reference || omission.use == Use::IfNeeded || !canRun()) continue;
        const std::string line = omission.firstLine == 0 ? "" : format(":{}", omission.firstLine);
        build_.obstacle = omission.file + line + " does not compile";
        build_.diagnostics = omission.errors;
    }
}

CheckerJob BuiltProgram::runnable(CheckerJob job) const {
    job.runsCommands = build_.runner.role == Role::Shell;
    job.ownFiles = ownFilesOf(build_.built);
    if (job.runsCommands) job.data = build_.folder;
    // The workspace is the folder above a run's, and can only be read.
    const fs::path around = DataFolders::around(job.data);
    for (const fs::path& file : job.data.empty() ? std::vector<fs::path>() : filesUnder(around)) {
        if (!fs::exists(workspace_->path() / file) &&
            !isOneOf(file.begin()->string(), {"support", "scratch", "classes"}))
            workspace_->write(file, readFile(around / file));
    }
    // The heap limit is counted inside; this bounds what escapes the count, and the sanitizer.
    job.residentMb = std::min(2 * job.limits.memoryMb + job.limits.stackMb, machine_.memoryCapMb());
    job.runner = machine_.sandbox().command(*workspace_, build_.runner);
    job.scratch = workspace_->scratch();
    job.launch = launch_;
    job.runnerHoldsStudentCode = build_.runner.role == Role::VirtualMachine;
    job.runnerSpellsCalls = build_.spellsCalls;
    job.batchesCalls = machine_.takes(Shortcut::Batches) &&
                       build_.runner.role == Role::ForkServer && !job.limits.isConcurrent() &&
                       job.data.empty() && !job.screening;
    return job;
}

Evidence BuiltProgram::evidence(std::vector<CheckOutcome> outcomes) const {
    Evidence evidence{build_.obstacle, build_.diagnostics};
    evidence.notes = build_.notes;
    evidence.duplicates = build_.duplicates;
    evidence.flags = build_.flags;
    evidence.checks = std::move(outcomes);
    if (!canRun()) return evidence;
    if (!evidence.checks.empty()) append(evidence.checks[0].programs, build_.programs);
    // An answer may have failed for want of room to write.
    if (findBy(evidence.checks, &CheckOutcome::verdict, Verdict::Failed) != nullptr)
        requireFreeSpace(workspace_->path());
    if (subject_ == Subject::Submission && !problem_.forbidden.empty())
        toolkit_.addForbiddenUses(problem_, build_, *workspace_, evidence);
    toolkit_.explain(problem_, build_, *workspace_, evidence);
    return evidence;
}

}  // namespace assay
