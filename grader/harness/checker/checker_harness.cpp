#include <utility>

#include "harness/harnesses.hpp"
#include "toolchain/adapter_names.hpp"
#include "toolchain/bindings.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

class CheckerHarness : public RunningHarness {
public:
    using RunningHarness::RunningHarness;

    std::vector<OfferedCheck> checksOf(const Problem& problem) override {
        const fs::path binding = Assignment::bindingOf(problem, problem.deliverables[0].language);
        const bool hasOtherHarness =
            !problem.suite.empty() || !problem.testsOf.empty() || problem.likeReference;
        std::vector<OfferedCheck> offered;
        if (hasOtherHarness && !fs::exists(parts_.assignment.root() / binding)) return offered;
        for (const CheckInfo& check : parts_.checker.checks) offered.push_back({check.name});
        return offered;
    }

    std::vector<ProjectFile> filesFor(const Problem& problem, Language language) override {
        if (problem.runsProgramInShell()) return {};
        const fs::path binding = Assignment::bindingOf(problem, language);
        if (!fs::exists(parts_.assignment.root() / binding)) {
            if (problem.program) return {};  // Running main needs no adapter.
            throw InputError(format("{} is missing; it names the functions that {}'s checks call",
                                    (parts_.assignment.root() / binding).string(), problem.id));
        }
        return bindingFiles(parts_.assignment, problem, language, parts_.checker);
    }

    bool runsInShell(const Problem& problem) const override { return problem.runsProgramInShell(); }

    bool screensVariants() const override { return true; }

    void adapt(const Problem& problem, const Strings& /*checks*/, Project& project) override {
        if (project.runsInShell) return;
        renameClashingAdapters(project,
                               parts_.assignment.given(*problem.deliverableIn(project.language)));
    }

    std::string hashFor(const Problem& /*problem*/, const Strings& checks) override {
        return parts_.checker.hashFor(checks);
    }

    std::string identityFor(const Problem& /*problem*/, const Strings& checks) override {
        return parts_.checker.identityFor(checks);
    }

    void pack(const Problem& problem, const Project& project, const fs::path& target) override {
        copyFile(parts_.checker.program, target / Assignment::preparedFolder / "checker");
        for (const fs::path& file : parts_.toolkits.of(project).harnessInputs(problem, project)) {
            if (*file.begin() != Assignment::checksFolder &&
                *file.begin() != Assignment::templateFolder) {
                throw InputError(format(
                    "a binding includes {}, which cannot be handed out; move what it needs to {}/",
                    file.string(), Assignment::checksFolder));
            }
            copyFile(parts_.assignment.root() / file, target / file);
        }
    }

private:
    std::vector<CheckOutcome> runChecks(const Problem& problem, const Project& built,
                                        const CheckerJob& ready) override {
        CheckerJob job = ready;
        if (parts_.assignment.isPrepared()) job.referenceSource = ReferenceSource::RecordOnly;
        if (job.screening) return askAboutVariants(job);
        std::vector<CheckOutcome> outcomes = ask(job);
        repeatBesideReference(problem, built.language, job, outcomes);
        return outcomes;
    }

    // Only a failure that is being shrunk leaves the recorded cases, so a right answer never waits
    // for the reference to be built.
    void repeatBesideReference(const Problem& problem, Language language, CheckerJob job,
                               std::vector<CheckOutcome>& outcomes) {
        job.checks.clear();
        for (const CheckOutcome& outcome : outcomes) {
            if (outcome.needsReference) job.checks.push_back(outcome.name);
        }
        if (job.checks.empty()) return;
        const Assignment& assignment = parts_.assignment;
        const Answer answer = assignment.referenceAnswer(problem, language);
        Project reference = assignment.projectOf(problem, answer, Swap::None);
        append(reference.files, filesFor(problem, answer.language));
        reference.runsInShell = runsInShell(problem);
        adapt(problem, job.checks, reference);
        const BuiltProgram program = parts_.build(problem, reference, job.subject);
        if (!program.canRun())
            throw GraderError("in the reference, " + program.evidence().obstacle);
        const CheckerJob ofReference = program.runnable(job);
        job.referenceSource = ReferenceSource::Running;
        job.referenceRunner = ofReference.runner;
        job.referenceScratch = ofReference.scratch;
        job.referenceData = ofReference.data;
        for (const CheckOutcome& again : ask(job))
            *findBy(outcomes, &CheckOutcome::name, again.name) = again;
    }

    std::vector<CheckOutcome> ask(CheckerJob job) const {
        std::vector<CheckOutcome> outcomes;
        while (!job.checks.empty()) {
            const Finished finished = assay::run({parts_.checker.program}, json::write(job));
            for (const std::string& line : linesOf(finished.output)) {
                const auto outcome = json::read<CheckOutcome>(line);
                if (outcome && std::erase(job.checks, outcome->name) > 0)
                    outcomes.push_back(*outcome);
            }
            if (job.checks.empty()) break;
            if (finished.status == 1)
                throw GraderError(shorten(printable(trim(finished.errors)), 1000));
            // The checker died in this check. The others can still run.
            outcomes.push_back(afterCrash(job, finished));
            job.checks.erase(job.checks.begin());
        }
        return outcomes;
    }

    // The outcome of the job's first check.
    CheckOutcome afterCrash(CheckerJob job, const Finished& crash) const {
        job.checks.resize(1);
        // Ending a check early is an exception, which is fatal in a destructor.
        if (job.subject == Subject::Submission &&
            std::exchange(job.limits.stepSurplus, Limits::unlimited) != Limits::unlimited)
            return ask(job).at(0);
        CheckOutcome lost{job.checks[0]};
        lost.failure.message = format("check {} crashed the checker (status {}) {}", lost.name,
                                      crash.status, shorten(printable(trim(crash.errors)), 600));
        return lost;
    }

    // The outcomes before the checker ended, and whether it ended well.
    std::pair<std::vector<CheckOutcome>, bool> tryVariants(const CheckerJob& job) const {
        const Finished finished = assay::run({parts_.checker.program}, json::write(job));
        if (finished.status == 1)
            throw GraderError(shorten(printable(trim(finished.errors)), 1000));
        std::vector<CheckOutcome> outcomes;
        for (const std::string& line : linesOf(finished.output)) {
            if (const auto outcome = json::read<CheckOutcome>(line)) outcomes.push_back(*outcome);
        }
        return {outcomes,
                finished.succeeded() || outcomes.size() >= job.screening->variants.size()};
    }

    std::vector<CheckOutcome> askAboutVariants(const CheckerJob& job) const {
        const auto [first, endedWell] = tryVariants(job);
        if (endedWell) return first;
        // The checker may have been killed from outside, so a variant is blamed only if the checker
        // dies on it twice.
        auto [outcomes, endedWellNow] = tryVariants(job);
        if (endedWellNow) return outcomes;
        if (outcomes.size() != first.size())
            throw GraderError(
                "the checker died in another place each time; is the machine overloaded?");
        const VariantTrial lost{job.screening->variants[outcomes.size()], job.screening->work / 4};
        outcomes.emplace_back().trial = lost;
        return outcomes;
    }
};

}  // namespace

std::unique_ptr<Harness> makeCheckerHarness(const HarnessParts& parts) {
    return std::make_unique<CheckerHarness>(parts);
}

}  // namespace assay
