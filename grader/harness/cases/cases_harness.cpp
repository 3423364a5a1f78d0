#include "assignment/programs.hpp"
#include "calls/screening.hpp"
#include "harness/cases/generated_cases.hpp"
#include "harness/harnesses.hpp"
#include "rubric/load_program.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// A line that only starts the program needs no shell, and so keeps Assay's own build.
void takeAsArguments(StoredCase& one, const TemplateFiles& given) {
    static const Pattern plain(R"(\./([\w-]+)((?:[ \t][^$`*?|&;<>()~{\[#!\n]*)?))");
    const Match match = plain.fullMatch(one.commandLine);
    const auto arguments = match ? splitArguments(match[2]) : std::nullopt;
    if (!arguments || given.others.contains(match[1]) ||
        findBy(one.run.files, &std::pair<std::string, std::string>::first, match[1]) != nullptr)
        return;
    one.run.args = *arguments;
    one.commandLine.clear();
}

/// A harness has one build, so there is one of these for each way to start a program.
enum class Starter { Runner, Shell };

class CasesHarness : public RunningHarness {
public:
    CasesHarness(const HarnessParts& parts, Starter starter)
        : RunningHarness(parts), starter_(starter) {}

    std::vector<OfferedCheck> checksOf(const Problem& problem) override {
        std::vector<OfferedCheck> names;
        for (const StoredCase& one : casesOf(problem)) names.push_back({one.name});
        if (problem.program && !problem.program->input.empty() &&
            problem.runsProgramInShell() == runsInShell(problem))
            names.push_back({generatedCheck});
        // Now, so that a judge that does not build is reported once, and before any grading.
        if (!names.empty()) judgeOf(problem);
        return names;
    }

    std::vector<ProjectFile> filesFor(const Problem& /*problem*/, Language /*language*/) override {
        return {};
    }

    bool runsInShell(const Problem& /*problem*/) const override {
        return starter_ == Starter::Shell;
    }

    bool screensVariants() const override { return true; }

    std::string hashFor(const Problem& problem, const Strings& checks) override {
        Hasher hasher;
        for (const auto& [key, value] : settingsOf(*problem.program)) {
            const bool isShare = isOneOf(key, {"layout_only", "prompts", "undefined_behaviour"});
            if (!isShare && !key.starts_with("input")) hasher.add(value);
        }
        if (const Judge* judge = judgeOf(problem))
            hasher.add(judge->hash()).add(problem.program->judgeFlags);
        for (const StoredCase* one : storedAmong(problem, checks)) hasher.add(one->hash);
        if (has(checks, generatedCheck))
            hasher.add(problem.program->input).add(std::to_string(problem.program->inputCount));
        return hasher.hex();
    }

    std::string identityFor(const Problem& problem, const Strings& checks) override {
        return format("{} {} {} {}", hashFor(problem, checks), problem.nearMissShare > 0,
                      std::ranges::any_of(problem.criteria, &Criterion::noLeaks),
                      problem.program->input);
    }

    void pack(const Problem& problem, const Project& /*project*/, const fs::path& target) override {
        const Strings checks = problem.checks();
        std::map<fs::path, std::string> lists;  // Without the cases that are not to be packed.
        for (const StoredCase& one : readStoredCases(parts_.assignment, problem)) {
            if (!has(checks, one.name)) continue;
            if (!one.listEntry.empty()) {
                lists[one.inputFile] += one.listEntry;
                continue;
            }
            for (const fs::path& file : one.files)
                copyFile(parts_.assignment.root() / file, target / file);
        }
        for (const auto& [file, text] : lists) writeFile(target / file, text);
        if (const Judge* judge = judgeOf(problem)) judge->pack(target);
    }

private:
    const std::vector<StoredCase>& casesOf(const Problem& problem) {
        return cases_.get(problem.id, [&] {
            std::vector<StoredCase> cases = readStoredCases(parts_.assignment, problem);
            for (StoredCase& one : cases) {
                if (!problem.runsProgramInShell())
                    takeAsArguments(one, parts_.assignment.given(problem.deliverables[0]));
            }
            std::erase_if(cases, [&](const StoredCase& one) {
                return (problem.runsProgramInShell() || !one.commandLine.empty()) !=
                       runsInShell(problem);
            });
            return cases;
        });
    }

    const StoredCase& caseNamed(const Problem& problem, const std::string& name) {
        return *std::ranges::lower_bound(casesOf(problem), name, {}, &StoredCase::name);
    }

    std::vector<const StoredCase*> storedAmong(const Problem& problem, const Strings& checks) {
        std::vector<const StoredCase*> stored;
        for (const std::string& name : checks) {
            if (name != generatedCheck) stored.push_back(&caseNamed(problem, name));
        }
        return stored;
    }

    const Judge* judgeOf(const Problem& problem) {
        if (!judgePathOf(problem)) return nullptr;
        return judges_
            .get(
                problem.id,
                [&] { return std::make_unique<Judge>(parts_.assignment, parts_.machine, problem); })
            .get();
    }

    const CheckOutcome* calibrationOf(const CheckerJob& job, const std::string& name) {
        if (job.subject == Subject::Reference) return nullptr;
        const Evidence& reference = calibrations_.get(job.calibration, [&] {
            return json::read<Evidence>(readFile(job.calibration)).value();
        });
        return findBy(reference.checks, &CheckOutcome::name, name);
    }

    fs::path homeOfCases() const {
        return parts_.assignment.isPrepared() ? ".assay/assignment" : "";
    }

    std::vector<CheckOutcome> runChecks(const Problem& problem, const Project& built,
                                        const CheckerJob& job) override {
        CaseRunner runner(job, problem, judgeOf(problem), homeOfCases());
        if (job.screening) return screenWithCases(problem, job, runner);
        if (built.sanitizer == Sanitizer::None) runner.judgeOutputOfCrash();
        const bool shrinks = built.sanitizer == Sanitizer::Address;
        std::vector<CheckOutcome> outcomes;
        for (const std::string& name : job.checks)
            outcomes.push_back(guardedOutcomeOf(problem, job, runner, name, shrinks));
        if (job.subject == Subject::Reference) finishCalibration(problem, job, runner, outcomes);
        return outcomes;
    }

    void finishCalibration(const Problem& problem, const CheckerJob& job, CaseRunner& runner,
                           std::vector<CheckOutcome>& outcomes) {
        if (problem.nearMissShare > 0 && !has(job.checks, generatedCheck))
            outcomes.push_back(
                recordVaried(runner, *problem.program, job.seed, storedAmong(problem, job.checks)));
        std::vector<ReferenceRun*> runs;
        for (CheckOutcome& outcome : outcomes) {
            if (outcome.referenceRun) runs.push_back(&*outcome.referenceRun);
            if (outcome.name != generatedCheck) continue;
            for (ReferenceRun& run : outcome.generatedRuns) runs.push_back(&run);
        }
        dropVaryingPrompts(runs);
    }

    std::vector<CheckOutcome> screenWithCases(const Problem& problem, const CheckerJob& job,
                                              CaseRunner& runner) {
        std::vector<ReferenceRun> varied;
        if (const CheckOutcome* recorded = calibrationOf(job, variedCheck))
            varied = recorded->generatedRuns;
        std::vector<CheckOutcome> outcomes;
        screenVariants(
            job, runner.link(),
            [&](const std::string& name) {
                return guardedOutcomeOf(problem, job, runner, name, false).verdict;
            },
            [&](const CheckOutcome& outcome) { outcomes.push_back(outcome); },
            [&] { return agreesOnVaried(runner, *problem.program, varied); });
        return outcomes;
    }

    /// One build serves every answer whose failure is shrunk, and they take turns.
    struct BuiltReference {
        BuiltProgram program;
        std::mutex inUse;
    };

    void lendReference(const Problem& problem, CheckerJob job,
                       const std::function<void(CaseRunner&)>& task) {
        const Assignment& assignment = parts_.assignment;
        const auto& built = references_.get(problem.id, [&]() -> std::unique_ptr<BuiltReference> {
            const Answer own = assignment.ownAnswer(Assignment::referenceFolder, problem,
                                                    problem.deliverables[0].language);
            if (own.files.empty()) return nullptr;
            // NOLINTNEXTLINE(modernize-make-unique): an aggregate, which Clang 14 cannot make so
            return std::unique_ptr<BuiltReference>(new BuiltReference{
                parts_.build(problem, assignment.projectOf(problem, own, Swap::None),
                             Subject::Reference),
                {}});
        });
        if (!built || !built->program.canRun()) return;
        const std::lock_guard lock(built->inUse);
        job.subject = Subject::Reference;
        job = built->program.runnable(std::move(job));
        CaseRunner reference(job, problem, judgeOf(problem), homeOfCases());
        task(reference);
    }

    CheckOutcome generatedOutcomeOf(const Problem& problem, const CheckerJob& job,
                                    CaseRunner& runner, bool shrinks) {
        if (job.subject == Subject::Reference)
            return recordGenerated(runner, *problem.program, job.seed,
                                   storedAmong(problem, job.checks));
        const CheckOutcome* recorded = calibrationOf(job, generatedCheck);
        if (recorded == nullptr) {
            refuseLine(
                parts_.assignment.rubric().path, problem.program->position,
                format("generated input is compared with the reference, and {} has none; add one",
                       problem.id));
        }
        if (judgesNobody(recorded)) return *recorded;
        return runGenerated(runner, *problem.program, *recorded, [&](const auto& task) {
            if (shrinks) lendReference(problem, job, task);
        });
    }

    CheckOutcome guardedOutcomeOf(const Problem& problem, const CheckerJob& job, CaseRunner& runner,
                                  const std::string& name, bool shrinks) {
        try {
            return name == generatedCheck ? generatedOutcomeOf(problem, job, runner, shrinks)
                                          : outcomeOf(problem, job, runner, name);
        } catch (const GraderError& error) {
            return {name,
                    Verdict::Error,
                    {.message = format("case {} could not run: {}", name, error.what())}};
        }
    }

    CheckOutcome outcomeOf(const Problem& problem, const CheckerJob& job, CaseRunner& runner,
                           const std::string& name) {
        const StoredCase& one = caseNamed(problem, name);
        const CheckOutcome* reference = calibrationOf(job, name);
        if (one.needsReference() && reference == nullptr && job.subject == Subject::Submission) {
            throw InputError(format(
                "{}: {}, and {} has no reference; add either",
                (parts_.assignment.root() / one.inputFile).string(),
                one.listEntry.empty() ? "this case has no answer file" : name + " has no 'output'",
                problem.id));
        }
        return judgesNobody(reference) ? *reference : runner.run(one, reference);
    }

    Starter starter_;
    OnceMap<std::unique_ptr<BuiltReference>> references_;
    OnceMap<std::vector<StoredCase>> cases_;
    OnceMap<std::unique_ptr<Judge>> judges_;
    OnceMap<Evidence> calibrations_;
};

}  // namespace

std::unique_ptr<Harness> makeCasesHarness(const HarnessParts& parts) {
    return std::make_unique<CasesHarness>(parts, Starter::Runner);
}

std::unique_ptr<Harness> makeShellCasesHarness(const HarnessParts& parts) {
    return std::make_unique<CasesHarness>(parts, Starter::Shell);
}

}  // namespace assay
