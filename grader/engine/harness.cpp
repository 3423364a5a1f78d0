#include "engine/harness.hpp"

#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {

std::vector<CheckOutcome> calibrationOf(const CheckerJob& job) {
    if (job.subject == Subject::Reference) return {};
    return json::read<Evidence>(readFile(job.calibration)).value().checks;
}

Evidence buildAndRun(const Machine& machine, Toolkit& toolkit, const Problem& problem,
                     const Project& project, CheckerJob job,
                     const std::function<std::vector<CheckOutcome>(const CheckerJob&)>& runChecks,
                     Project* built) {
    const auto workspace = machine.sandbox().newWorkspace();
    const Build build = toolkit.build(problem, project, *workspace);
    Evidence evidence;
    evidence.obstacle = build.obstacle;
    evidence.diagnostics = build.diagnostics;
    if (!build.obstacle.empty()) return evidence;
    if (built != nullptr) *built = build.built;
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
    evidence.checks = runChecks(job);
    // An answer may have failed for want of room to write.
    if (findBy(evidence.checks, &CheckOutcome::verdict, Verdict::Failed) != nullptr)
        requireFreeSpace(workspace->path());
    toolkit.explain(problem, build, *workspace, evidence);
    return evidence;
}

}  // namespace assay
