#include "author/verify.hpp"

#include <set>

#include "author/check_sources.hpp"
#include "author/coverage.hpp"
#include "author/package.hpp"
#include "author/sample_verdicts.hpp"
#include "author/samples.hpp"
#include "course/time_zone.hpp"
#include "report/progress.hpp"
#include "report/wording.hpp"
#include "source/reference_assertions.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr double closeToLimit = 0.5;

/// An answer to grade, and then what came of it.
struct Trial {
    std::string name;
    Grader::Task task;
    Evidence evidence;
    ProblemResult result;
};

void runTrials(Grader& grader, std::vector<Trial>& trials, const std::string& verb) {
    // A missing compiler is thrown from here, and is not the assignment's fault.
    for (const Trial& trial : trials) grader.toolkits().of(trial.task.answer.language);
    Progress progress(verb, trials.size());
    forEachInParallel(trials.size(), grader.machine().jobs(), [&](std::size_t index) {
        Trial& trial = trials[index];
        trial.evidence = grader.examine(*trial.task.problem, trial.task.answer);
        trial.result = grader.mark(trial.task);
        progress.advance(trial.name);
    });
}

// The files of the reference or the template, in each language that a problem has them in.
std::vector<Trial> trialsFrom(const Grader& grader, const char* folder) {
    const Assignment& assignment = grader.assignment();
    std::vector<Trial> trials;
    for (const Problem& problem : grader.rubric().problems) {
        if (problem.isAllManual()) continue;
        for (const Deliverable& asked : problem.deliverables) {
            Grader::Task task = grader.taskFor(problem, [&](const Problem& one) {
                Answer answer = assignment.ownAnswer(folder, one, asked.language);
                if (!answer.files.empty() || &one == &problem) return answer;
                return assignment.ownAnswer(folder, one, one.deliverables[0].language);
            });
            if (task.answer.files.empty()) continue;  // Students may have to start from nothing.
            const fs::path home = assignment.homeOf(folder, asked.language);
            trials.push_back({asked.files.size() == 1
                                  ? (home / asked.files[0]).string()
                                  : format("{}/ for {}", home.string(), problem.id),
                              std::move(task),
                              {},
                              {}});
        }
    }
    return trials;
}

class Verifier {
public:
    Verifier(const Rubric& rubric, const GraderOptions& options)
        : rubric_(rubric), options_(options), grader_(rubric, options) {}

    std::vector<Finding> run() {
        try {
            grader_.checker();
        } catch (const GraderError& error) {
            if (!findProgram(options_.cxx)) throw;
            return {{"the checks build", {error.what()}, true}};
        }
        std::vector<Finding> findings = {ownership(), completeness(), subjects(), secrecy(),
                                         reference()};
        if (findings.back().faults.empty()) findings.push_back(coverage());
        append(findings, {data(), stubs()});
        append(findings, samples());
        findings.push_back(
            {format("no accepted solution comes close to a limit (the closest uses {:.0f}% of one)",
                    100 * closestUse_),
             tooClose_});
        if (rubric_.limits.isConcurrent())
            findings.push_back({"no criterion rests on step counts", unrepeatable_});
        return findings;
    }

private:
    Finding ownership() {
        Finding finding;
        std::size_t count = grader_.checker().checks.size();
        for (const Problem& problem : grader_.rubric().problems) {
            for (const OfferedCheck& check : grader_.examiner().checksOf(problem)) {
                if (check.isOptional || check.name == warningsCheck ||
                    has(grader_.checker().names(), check.name))
                    continue;
                ++count;
                if (has(problem.checks(), check.name)) continue;
                finding.faults.push_back(
                    format("{}: {} belongs to no criterion; list it under 'checks', or delete it",
                           problem.id, check.name));
            }
        }
        finding.claim = countOf(count, "check") + ": each belongs to a criterion";
        for (const CheckInfo& check : grader_.checker().checks) {
            const auto owns = [&](const Problem& problem) {
                return has(problem.checks(), check.name);
            };
            if (std::ranges::none_of(grader_.rubric().problems, owns)) {
                finding.faults.push_back(
                    format("{}: {} belongs to no criterion; list it under 'checks', or delete it",
                           check.file, check.name));
            }
        }
        return finding;
    }

    Finding completeness() const {
        Finding finding{"no test is left out", {}};
        const Assignment& assignment = grader_.assignment();
        for (const fs::path& file : filesUnder(assignment.root() / leftOutFolder)) {
            finding.faults.push_back(
                format("{}: nothing runs this test; make checks of it under {}/, or delete it",
                       (leftOutFolder / file).string(), Assignment::checksFolder));
        }
        return finding;
    }

    Finding coverage() {
        const Coverage seen = measureCoverage(grader_);
        Finding finding{"the checks run most of the reference", seen.faults, false, seen.gaps};
        if (seen.statements > 0) {
            finding.claim +=
                format(" ({} of {})", seen.statementsRun, countOf(seen.statements, "statement"));
        }
        finding.wasTried = seen.statements > 0 || seen.gaps.empty();
        return finding;
    }

    Finding subjects() const {
        Finding finding{"no assertion is about the reference alone", {}};
        for (const Diagnostic& found : findAssertionsOnReference(
                 definitionsIn(grader_.assignment(), filesOfChecks(grader_.checker())))) {
            if (!found.location.file.starts_with(Assignment::checksFolder)) continue;
            finding.faults.push_back(
                format("{}: this asserts on the reference's {} and on nothing of the student's, so "
                       "any answer "
                       "passes it; is student:: missing? For a precondition, use RC_PRE or assert",
                       placeOf(found.location), found.message));
        }
        return finding;
    }

    Finding secrecy() const {
        Finding finding{"no visible check uses the reference", {}};
        try {
            Strings kept = allChecks(visiblePart(grader_.rubric()));
            const std::vector<CheckInfo>& checks = grader_.checker().checks;
            // A check that no criterion selects is reported elsewhere. If it shares a file with a
            // visible check it counts as visible here, so that one fault does not hide the other.
            for (const CheckInfo& stray : checks) {
                const auto isVisibleNeighbour = [&](const CheckInfo& other) {
                    return other.file == stray.file && has(kept, other.name);
                };
                if (!has(allChecks(grader_.rubric()), stray.name) &&
                    std::ranges::any_of(checks, isVisibleNeighbour))
                    kept.push_back(stray.name);
            }
            buildCheckerWithOnly(grader_.assignment(), grader_.machine(), grader_.checker(), kept);
        } catch (const InputError& error) {
            finding.faults.emplace_back(error.what());
        }
        return finding;
    }

    void noteLimitUse(const Trial& trial) {
        for (const CheckOutcome& outcome : trial.evidence.checks) {
            if (outcome.verdict != Verdict::Passed) continue;
            closestUse_ = std::max(closestUse_, outcome.limitUse);
            if (outcome.limitUse < closeToLimit) continue;
            addOnce(tooClose_, format("{}: uses {:.0f}% of a step, memory or depth limit in {}; "
                                      "raise the limit, or make the input smaller",
                                      trial.name, 100 * outcome.limitUse, outcome.name));
        }
    }

    void noteCountsUnderThreads(const Trial& trial) {
        for (const CheckOutcome& outcome : trial.evidence.checks) {
            if (!outcome.measured || !rubric_.limits.isConcurrent()) continue;
            addOnce(unrepeatable_, format("{} grades the method, but counts do not repeat where "
                                          "threads or processes run; "
                                          "remove it, or that limit",
                                          outcome.name));
        }
    }

    Finding data() {
        Finding finding{"the reference finds every file that it looks for", {}};
        for (const Problem& problem : grader_.rubric().problems) {
            if (problem.isAllManual()) continue;
            append(finding.faults, findAbsentFiles(grader_, problem));
        }
        return finding;
    }

    Finding reference() {
        Finding finding{format("the reference gets full marks on {} seeds", seedsTried), {}, true};
        for (int offset = 0; offset < seedsTried; ++offset) {
            Rubric reseeded = rubric_;
            reseeded.seed += offset;
            Grader grader(reseeded, options_);
            std::vector<Trial> trials = trialsFrom(grader, Assignment::referenceFolder);
            runTrials(grader, trials, "Reference");
            for (const Trial& trial : trials) {
                noteLimitUse(trial);
                noteCountsUnderThreads(trial);
                for (const CriterionResult& criterion : trial.result.criteria) {
                    if (criterion.status == Status::Passed || criterion.status == Status::Manual ||
                        criterion.status == Status::Skipped)
                        continue;
                    addOnce(finding.faults,
                            format("{}: {}", trial.name, explanationOf(trial.result, criterion)));
                }
            }
            if (finding.faults.empty()) continue;
            if (offset > 0)
                finding.faults.push_back(format("that was with the seed {}", reseeded.seed));
            break;
        }
        return finding;
    }

    Finding stubs() {
        Finding finding{"the template compiles, and gets nothing", {}};
        std::vector<Trial> trials = trialsFrom(grader_, Assignment::templateFolder);
        runTrials(grader_, trials, "Template");
        for (const Trial& trial : trials) {
            for (const CriterionResult& criterion : trial.result.criteria) {
                if (!trial.result.obstacle.empty() && criterion.status == Status::Failed &&
                    !lacksOnlyDefinitions(trial.evidence)) {
                    addOnce(finding.faults,
                            format("{}: {}", trial.name, explanationOf(trial.result, criterion)));
                } else if (criterion.score > 0) {
                    finding.faults.push_back(
                        format("{}: earns {} for {}; give that criterion a prerequisite, or a "
                               "stricter check",
                               trial.name, criterion.score.exact(), criterion.id));
                }
            }
        }
        return finding;
    }

    std::vector<Finding> samples() {
        const std::vector<Sample> all = findSamples(grader_);
        std::vector<Trial> trials;
        trials.reserve(all.size());
        for (const Sample& sample : all) trials.push_back({sample.path, sample.task, {}, {}});
        runTrials(grader_, trials, "Samples");

        Finding declared{countOf(all.size(), "sample") + ": each gets the marks that it declares",
                         {}};
        std::set<std::string> failed;
        for (std::size_t index = 0; index < all.size(); ++index) {
            const Trial& trial = trials[index];
            const auto* broken =
                findBy(trial.result.criteria, &CriterionResult::status, Status::Error);
            const Strings differences =
                broken != nullptr
                    ? Strings{"could not be graded: " + shorten(broken->failure.message, 300)}
                : !all[index].verdict.empty()
                    ? compareWithVerdict(all[index].verdict, trial.evidence)
                    : compareWithDeclared(all[index], trial.result);
            for (const std::string& difference : differences)
                declared.faults.push_back(trial.name + ": " + difference);
            if (std::ranges::none_of(trial.result.criteria, &CriterionResult::lostPoints))
                noteLimitUse(trial);
            if (!trial.result.obstacle.empty()) continue;
            for (const std::string& id : failedCriteria(trial.result))
                failed.insert(trial.task.problem->id + "." + id);
        }
        Finding exercised{"every criterion is failed by some sample", {}};
        for (const Problem& problem : grader_.rubric().problems) {
            for (const Criterion& criterion : problem.criteria) {
                if (criterion.manual || failed.contains(criterion.id)) continue;
                exercised.faults.push_back(format("no sample fails {}; add one to {}/",
                                                  criterion.id,
                                                  Assignment::samplesOf(problem).string()));
            }
        }
        return {declared, exercised};
    }

    const Rubric& rubric_;
    const GraderOptions& options_;
    Grader grader_;
    double closestUse_ = 0;
    Strings tooClose_;
    Strings unrepeatable_;
};

}  // namespace

bool lacksOnlyDefinitions(const Evidence& evidence) {
    const auto lacksName = [](const CheckOutcome& outcome) {
        return outcome.failure.kind == FailureKind::Interface;
    };
    const auto isLinkers = [](const Diagnostic& one) {
        return contains(one.message, "undefined reference to");
    };
    return std::ranges::any_of(evidence.checks, lacksName) ||
           std::ranges::any_of(evidence.diagnostics, isLinkers);
}

Strings findAbsentFiles(Grader& grader, const Problem& problem) {
    Strings faults, named;
    for (const CheckOutcome& outcome : grader.referenceOutcomes(problem)) {
        // A check written for Assay may leave a file out on purpose.
        if (has(grader.checker().names(), outcome.name)) continue;
        for (const std::string& file : outcome.absentFiles) {
            const auto isMeant = [&](const std::string& glob) { return matchesGlob(glob, file); };
            if (has(named, file) || std::ranges::any_of(problem.absentFiles, isMeant)) continue;
            named.push_back(file);
            faults.push_back(
                format("{}: {} looks for {}, which is not there, so it may test nothing; add the "
                       "file, or give the problem 'absent_files: [{}]'",
                       problem.id, outcome.name, file, file));
        }
    }
    return faults;
}

std::vector<Finding> verifyAssignment(const Rubric& rubric, const GraderOptions& options) {
    checkTimeZone(rubric);
    return Verifier(rubric, options).run();
}

}  // namespace assay
