#include "harness/harnesses.hpp"
#include "harness/like_reference/running_reference.hpp"
#include "harness/like_reference/sequence_run.hpp"
#include "runner/suite/record.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/hex.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

fs::path preparedMemberList(const Problem& problem) {
    return fs::path(Assignment::preparedFolder) / (problem.id + ".members");
}

class LikeReferenceHarness : public RunningHarness {
public:
    using RunningHarness::RunningHarness;

    std::vector<OfferedCheck> checksOf(const Problem& problem) override {
        std::vector<OfferedCheck> offered;
        for (const std::string& name : namesOf(problem)) offered.push_back({name});
        return offered;
    }

    std::vector<ProjectFile> filesFor(const Problem& /*problem*/, Language /*language*/) override {
        return {};
    }

    void adapt(const Problem& /*problem*/, const Strings& /*checks*/, Project& project) override {
        sequences::adaptProject(project);
    }

    // The checks of a build share their sequences, and a hidden one must not be shown.
    bool runsBesideAnswer() const override { return true; }

    std::string hashFor(const Problem& problem, const Strings& /*checks*/) override {
        return hashes_.get(problem.id, [&] {
            const Assignment& assignment = parts_.assignment;
            return assignment.isPrepared() ? linesPreparedFor(problem).at(0)
                                           : sequences::hashOfSpecification(assignment, problem);
        });
    }

    void pack(const Problem& problem, const Project& /*project*/, const fs::path& target) override {
        Strings lines = namesOf(problem);
        std::erase_if(lines, [&](const std::string& name) { return !has(problem.checks(), name); });
        lines.insert(lines.begin(), hashFor(problem, {}));
        writeFile(target / preparedMemberList(problem), join(lines, "\n") + "\n");
    }

private:
    /// The hash, and then the checks.
    Strings linesPreparedFor(const Problem& problem) const {
        return linesOf(
            readIfPresent(parts_.assignment.root() / preparedMemberList(problem)).value_or("-\n"));
    }

    const Strings& namesOf(const Problem& problem) {
        return names_.get(problem.id, [&] {
            if (!problem.likeReference) return Strings();
            if (parts_.assignment.isPrepared()) {
                const Strings lines = linesPreparedFor(problem);
                return Strings(lines.begin() + 1, lines.end());
            }
            const sequences::Recording survey = sequences::surveyReference(parts_, problem);
            if (!survey.faults.empty())
                refuseLine(parts_.assignment.rubric().path, problem.likeReference->position,
                           join(survey.faults, "; "));
            Strings names;
            for (const sequences::Member& member : survey.members) {
                if (member.isChecked) addOnce(names, member.name);
            }
            return names;
        });
    }

    // The checks of one visibility are judged together, as a fault in one shows in the others.
    Strings companionsOf(const Problem& problem, const std::string& check) {
        Strings checks = problem.checks();
        std::erase_if(checks, [&](const std::string& name) {
            return !has(namesOf(problem), name) ||
                   problem.visibilityOf(name) != problem.visibilityOf(check);
        });
        return checks;
    }

    std::vector<CheckOutcome> calibrate(const Problem& problem, const CheckerJob& job) {
        const auto visibility = static_cast<int>(problem.visibilityOf(job.checks.at(0)));
        const std::uint64_t seed = Hasher().add(format("{} {}", job.seed, visibility)).number();
        const sequences::Recording recording =
            sequences::RunningReference(parts_, problem).record(job.checks, seed, job.limits.cases);
        // As a student's code will, in a runner that has done nothing else.
        std::vector<CheckOutcome> outcomes =
            sequences::SequenceRun(job, recording, {}).run(job.checks);
        std::set<std::string> judged;
        for (const sequences::Sequence& sequence : recording.sequences) {
            for (const sequences::Step& step : sequence) {
                if (step.isJudged) judged.insert(recording.members.at(step.member).name);
            }
        }
        for (CheckOutcome& outcome : outcomes) {
            if (judged.contains(outcome.name)) continue;
            outcome.verdict = Verdict::Error;
            outcome.failure.message = format(
                "no input was found on which {} can be judged; give it 'values' under "
                "'like_reference', or list it under 'without'",
                outcome.name);
        }
        outcomes.at(0).script = toHex(suite::encoded(recording));
        return outcomes;
    }

    std::vector<CheckOutcome> runChecks(const Problem& problem, const Project& /*project*/,
                                        const CheckerJob& job) override {
        if (job.subject == Subject::Reference) return calibrate(problem, job);
        const Strings checks = companionsOf(problem, job.checks.at(0));
        const std::vector<CheckOutcome> calibration = calibrationOf(job);
        const auto holder = std::ranges::find_if(calibration, [&](const CheckOutcome& outcome) {
            return has(checks, outcome.name) && !outcome.script.empty();
        });
        if (holder == calibration.end())
            throw GraderError(format("the reference's results for {} are missing", checks.at(0)));
        const auto recording = suite::decoded<sequences::Recording>(fromHex(holder->script));

        std::optional<sequences::RunningReference> reference;
        sequences::SequenceRun::Simplifier simplifier;
        if (!parts_.assignment.isPrepared()) {
            simplifier = [&](const sequences::Sequence& failing, int first) {
                if (!reference) reference.emplace(parts_, problem);
                return reference->simplify(recording, failing, first);
            };
        }
        std::vector<CheckOutcome> outcomes = sequences::SequenceRun(job, recording, simplifier)
                                                 .run(job.screening ? job.checks : checks);
        for (CheckOutcome& outcome : outcomes) {
            const CheckOutcome* own = findBy(calibration, &CheckOutcome::name, outcome.name);
            if (!judgesNobody(own)) continue;
            outcome.verdict = Verdict::Error;
            outcome.failure = own->failure;
        }
        return outcomes;
    }

    OnceMap<Strings> names_;
    OnceMap<std::string> hashes_;
};

}  // namespace

std::unique_ptr<Harness> makeLikeReferenceHarness(const HarnessParts& parts) {
    return std::make_unique<LikeReferenceHarness>(parts);
}

}  // namespace assay
