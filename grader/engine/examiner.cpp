#include "engine/examiner.hpp"

#include "toolchain/diagnostics.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

std::string describeFault(const CheckOutcome& outcome) {
    if (outcome.verdict == Verdict::Error) return outcome.failure.message;
    const char* advice = outcome.failure.kind == FailureKind::Exception
                             ? "; if it should, use EXPECT_THROW, not try and catch"
                             : "";
    return format("the reference fails check {} on {}: {}{}", outcome.name,
                  shorten(outcome.failure.counterexample, 200), outcome.failure.message, advice);
}

bool hasError(const Evidence& evidence) {
    return findBy(evidence.checks, &CheckOutcome::verdict, Verdict::Error) != nullptr;
}

// Thrown to keep a faulty calibration out of the cache, so that the next run tries again.
struct FaultyCalibration {
    Evidence evidence;
};

}  // namespace

Toolkit& Examiner::toolkit(Language language) {
    return *toolkits_.get(nameOf(language), [&] {
        return language == Language::Cpp ? makeCppToolkit(workshop_) : makeJavaToolkit(workshop_);
    });
}

void Examiner::prepare(const Problem& problem) {
    try {
        toolkit(Language::Cpp).prepare(problem);  // Every problem has a reference in C++.
    } catch (const std::exception&) {
        // It is reported for the answers that it affects.
    }
}

Strings Examiner::keyFor(const Problem& problem, const Answer& answer) {
    Strings key = {problemKeys_.get(problem.id + " " + nameOf(answer.language), [&] {
        return Hasher()
            .add({identityOf(installation::program()), identityOf(installation::jail()), problem.id,
                  checker_.identityFor(problem.checks()),
                  toolkit(answer.language).fingerprint(problem), std::to_string(seed_),
                  std::to_string(workshop_.memoryCapMb), json::write(workshop_.limits),
                  nameOf(workshop_.sandbox.layer()),
                  workshop_.shortcuts == Shortcuts::Taken ? "" : "plain"})
            .add(problem.checks())
            .hex();
    })};
    for (const SourceFile& file : answer.files)
        append(key, {file.name, file.text, file.compiled ? "compiled" : ""});
    return key;
}

fs::path Examiner::preparedCalibration(const Problem& problem, Language language) {
    return fs::path(Assignment::preparedFolder) /
           format("{}.{}.json", problem.id, nameOf(language));
}

fs::path Examiner::calibrationFile(const Problem& problem, Language language) {
    return calibrations_.get(problem.id + " " + nameOf(language),
                             [&] { return calibrate(problem, language); });
}

fs::path Examiner::calibrate(const Problem& problem, Language language) {
    const Assignment& assignment = workshop_.assignment;
    fs::path prepared = assignment.root() / preparedCalibration(problem, language);
    if (fs::exists(prepared)) return prepared;
    const Answer reference = assignment.ownAnswer(Assignment::referenceFolder, problem, language);
    if (reference.files.empty() && language != Language::Cpp)
        return calibrationFile(problem, Language::Cpp);
    if (reference.files.empty()) {
        if (assignment.isPrepared())
            throw GraderError("this kit was not made for C++; ask for the right one");
        throw InputError(
            format("{} is missing; write it, or correct the id or file of {} in the rubric",
                   (assignment.root() / Assignment::referenceFolder / problem.cppFile).string(),
                   problem.id));
    }
    try {
        return workshop_.cache.obtain(
                   "calibration", keyFor(problem, reference),
                   [&](const fs::path& folder) {
                       CheckerJob job;
                       job.subject = Subject::Reference;
                       job.checks = problem.checks();
                       Evidence evidence = buildAndRun(problem, reference, job);
                       if (!evidence.obstacle.empty()) {
                           const std::string first = evidence.diagnostics.empty()
                                                         ? ""
                                                         : ": " + evidence.diagnostics[0].message;
                           throw GraderError("in the reference, " + evidence.obstacle + first);
                       }
                       for (CheckOutcome& outcome : evidence.checks) {
                           if (outcome.verdict == Verdict::Passed) continue;
                           outcome.failure.message = describeFault(outcome);
                           outcome.verdict = Verdict::Error;
                       }
                       if (hasError(evidence)) throw FaultyCalibration{evidence};
                       writeFile(folder / "calibration.json", json::write(evidence));
                   }) /
               "calibration.json";
    } catch (const FaultyCalibration& faulty) {
        const std::string text = json::write(faulty.evidence);
        return workshop_.cache.obtain("faulty", {text}, [&](const fs::path& folder) {
            writeFile(folder / "calibration.json", text);
        }) / "calibration.json";
    }
}

void Examiner::runChecks(CheckerJob job, const Answer& /*answer*/, Evidence& evidence) const {
    while (!job.checks.empty()) {
        const Finished finished = run({checker_.program}, json::write(job));
        for (const std::string& line : linesOf(finished.output)) {
            const auto outcome = json::read<CheckOutcome>(line);
            if (outcome && std::erase(job.checks, outcome->name) > 0)
                evidence.checks.push_back(*outcome);
        }
        if (job.checks.empty()) return;
        if (finished.status == 1)
            throw GraderError(shorten(printable(trim(finished.errors)), 1000));
        // The checker died in this check. The others can still run.
        CheckOutcome& lost = evidence.checks.emplace_back();
        lost.name = job.checks.front();
        lost.failure.message =
            format("check {} crashed the checker (status {}) {}", lost.name, finished.status,
                   shorten(printable(trim(finished.errors)), 600));
        job.checks.erase(job.checks.begin());
    }
}

Evidence Examiner::buildAndRun(const Problem& problem, const Answer& answer, CheckerJob job) {
    Toolkit& tools = toolkit(answer.language);
    const auto workspace = workshop_.sandbox.newWorkspace();
    const Build build = tools.build(problem, answer, *workspace);
    Evidence evidence;
    evidence.obstacle = build.obstacle;
    evidence.diagnostics = build.diagnostics;
    evidence.provenance = {{"compiler", tools.version()},
                           {"checks", checker_.hashFor(problem.checks())}};
    if (!build.obstacle.empty()) return evidence;

    job.seed = seed_;
    job.limits = workshop_.limits;
    // The heap limit is counted inside; this bounds what escapes the count, and the sanitizer.
    job.residentMb = std::min(2 * job.limits.memoryMb + job.limits.stackMb, workshop_.memoryCapMb);
    job.runner = workshop_.sandbox.command(*workspace, build.runner);
    job.scratch = workspace->scratch();
    // Puts testcases/<problem>/data/ at data/ in the working folder.
    const auto staging = workshop_.sandbox.newWorkspace();
    const fs::path data =
        workshop_.assignment.root() / Assignment::checksFolder / problem.id / "data";
    copyFolder(data, staging->scratch() / "data");
    if (fs::is_directory(data)) job.data = staging->scratch();
    job.runnerHoldsStudentCode = build.runner.role == Role::VirtualMachine;
    runChecks(job, answer, evidence);
    // An answer may have failed for want of room to write.
    if (findBy(evidence.checks, &CheckOutcome::verdict, Verdict::Failed) != nullptr)
        requireFreeSpace(workspace->path());
    tools.locate(evidence.checks, answer, *workspace);
    return evidence;
}

Evidence Examiner::examine(const Problem& problem, const Answer& answer, Purpose purpose) {
    Evidence evidence;
    try {
        CheckerJob job;
        job.checks = problem.checks();
        job.calibration = calibrationFile(problem, answer.language);
        job.recordCalls = purpose == Purpose::Debugging;
        Strings key = keyFor(problem, answer);
        const fs::path calibration = job.calibration;
        append(key, {calibration.parent_path().filename(), identityOf(calibration),
                     job.recordCalls ? "calls" : ""});
        if (const auto cached = workshop_.cache.readNote("note", key)) {
            if (auto known = json::read<Evidence>(*cached)) return std::move(*known);
        }
        evidence = buildAndRun(problem, answer, job);
        if (!hasError(evidence)) workshop_.cache.writeNote("note", key, json::write(evidence));
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        evidence = {};
        evidence.error = error.what();
    }
    return evidence;
}

}  // namespace assay
