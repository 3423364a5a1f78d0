#include "assignment/programs.hpp"
#include "calls/screening.hpp"
#include "harness/cases/case_run.hpp"
#include "harness/harnesses.hpp"
#include "rubric/load_program.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

class CasesHarness : public RunningHarness {
public:
    using RunningHarness::RunningHarness;

    std::vector<OfferedCheck> checksOf(const Problem& problem) override {
        std::vector<OfferedCheck> names;
        for (const StoredCase& one : casesOf(problem)) names.push_back({one.name});
        // Now, so that a judge that does not build is reported once, and before any grading.
        if (!names.empty()) judgeOf(problem);
        return names;
    }

    std::vector<ProjectFile> filesFor(const Problem& /*problem*/, Language /*language*/) override {
        return {};
    }

    bool screensVariants() const override { return true; }

    std::string hashFor(const Problem& problem, const Strings& checks) override {
        Hasher hasher;
        for (const auto& [key, value] : settingsOf(*problem.program)) {
            if (key != "layout_only") hasher.add(value);
        }
        if (const Judge* judge = judgeOf(problem))
            hasher.add(judge->hash()).add(problem.program->judgeFlags);
        for (const std::string& name : checks) hasher.add(caseNamed(problem, name).hash);
        return hasher.hex();
    }

    void pack(const Problem& problem, const Project& /*project*/, const fs::path& target) override {
        const Strings checks = problem.checks();
        std::map<fs::path, std::string> lists;  // Without the cases that are not to be packed.
        for (const StoredCase& one : casesOf(problem)) {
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
        return cases_.get(problem.id, [&] { return readStoredCases(parts_.assignment, problem); });
    }

    const StoredCase& caseNamed(const Problem& problem, const std::string& name) {
        return *std::ranges::lower_bound(casesOf(problem), name, {}, &StoredCase::name);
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

    std::vector<CheckOutcome> runChecks(const Problem& problem, const Project& /*built*/,
                                        const CheckerJob& job) override {
        CaseRunner runner(job, *problem.program, judgeOf(problem),
                          parts_.assignment.isPrepared() ? ".assay/assignment" : "");
        std::vector<CheckOutcome> outcomes;
        const auto runCase = [&](const std::string& name) {
            return outcomeOf(problem, job, runner, name);
        };
        if (job.screening) {
            screenVariants(
                job, runner.link(), [&](const std::string& name) { return runCase(name).verdict; },
                [&](const CheckOutcome& outcome) { outcomes.push_back(outcome); });
        } else {
            for (const std::string& name : job.checks) outcomes.push_back(runCase(name));
        }
        return outcomes;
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
        try {
            // A case that the reference fails must not judge anyone.
            const bool isFaulty = reference != nullptr && reference->verdict == Verdict::Error;
            return isFaulty ? *reference : runner.run(one, reference);
        } catch (const GraderError& error) {
            return {name,
                    Verdict::Error,
                    {.message = format("case {} could not run: {}", name, error.what())}};
        }
    }

    OnceMap<std::vector<StoredCase>> cases_;
    OnceMap<std::unique_ptr<Judge>> judges_;
    OnceMap<Evidence> calibrations_;
};

}  // namespace

std::unique_ptr<Harness> makeCasesHarness(const HarnessParts& parts) {
    return std::make_unique<CasesHarness>(parts);
}

}  // namespace assay
