#include "score/score.hpp"

#include "score/method.hpp"
#include "source/count_evasion.hpp"
#include "source/forbidden.hpp"
#include "source/loop_variables.hpp"
#include "source/stated_bound.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

using Outcomes = std::vector<const CheckOutcome*>;

class Scorer {
public:
    Scorer(const Problem& problem, const Answer& answer, const Evidence& evidence)
        : problem_(problem), answer_(answer), evidence_(evidence) {
        if (std::ranges::none_of(evidence.checks, &CheckOutcome::measured)) return;
        if (const auto evasion = findCountEvasion(answer)) {
            doubt_ = format("{}:{} uses '{}', which can switch the step count off",
                            evasion->location.file, evasion->location.line, evasion->message);
        } else if (std::ranges::any_of(evidence.checks, &CheckOutcome::countsDoubted)) {
            doubt_ = "the step count cannot be squared with the processor time";
        }
    }

    const std::string& doubt() const { return doubt_; }

    const CriterionResult& resultOf(const Criterion& criterion) {
        if (!results_.contains(criterion.id)) results_[criterion.id] = score(criterion);
        return results_[criterion.id];
    }

private:
    static CriterionResult with(CriterionResult result, Status status, std::string message) {
        result.status = status;
        result.failure.message = std::move(message);
        return result;
    }

    CriterionResult score(const Criterion& criterion) {
        CriterionResult result;
        result.id = criterion.id;
        result.title = criterion.title;
        result.maxScore = criterion.points;
        result.extraCredit = criterion.extraCredit;
        result.visibility = criterion.visibility;
        if (criterion.statedBound && !answer_.files.empty()) {
            const std::string& text = answer_.files[0].text;
            result.analysis = {printableLine(findStatedBound(text).value_or(StatedBound{}).text),
                               descriptionIn(text)};
        }
        if (criterion.manual && !answer_.files.empty())
            return with(result, Status::Manual, "marked by hand");
        if (!evidence_.error.empty()) return with(result, Status::Error, evidence_.error);
        if (!evidence_.obstacle.empty()) return with(result, Status::Failed, evidence_.obstacle);

        for (const std::string& id : criterion.prerequisites) {
            const CriterionResult& needed =
                resultOf(*findBy(problem_.criteria, &Criterion::id, id));
            if (needed.status == Status::Error)
                return with(result, Status::Error, needed.failure.message);
            if (needed.status != Status::Passed) {
                return with(result, Status::Skipped, format("needs \"{}\"", needed.title));
            }
        }
        Outcomes outcomes;
        for (const std::string& name : criterion.checks) {
            const CheckOutcome* outcome = findBy(evidence_.checks, &CheckOutcome::name, name);
            if (outcome == nullptr)
                return with(result, Status::Error, "check " + name + " did not run");
            if (outcome->verdict == Verdict::Error)
                return with(result, Status::Error, outcome->failure.message);
            result.steps += outcome->steps;
            outcomes.push_back(outcome);
        }
        result = judge(criterion, outcomes, result);
        if (result.status == Status::Failed || result.status == Status::Partial)
            result.hint = criterion.hint;
        return result;
    }

    CriterionResult judge(const Criterion& criterion, const Outcomes& outcomes,
                          CriterionResult result) const {
        if (!doubt_.empty() && std::ranges::any_of(outcomes, &CheckOutcome::measured)) {
            result.failure.kind = FailureKind::UntrustedCount;
            return with(result, Status::Failed,
                        "no points for method until the instructor has looked: " + doubt_);
        }
        std::int64_t passed = 0;
        for (const CheckOutcome* outcome : outcomes) {
            if (outcome->growth &&
                (!result.growth || outcome->growth->exponent > result.growth->exponent)) {
                result.growth = outcome->growth;
                result.referenceGrowth = outcome->referenceGrowth;
            }
            if (outcome->verdict == Verdict::Passed) {
                ++passed;
            } else if (result.failure.message.empty() || outcome->failure.counterexample.size() <
                                                             result.failure.counterexample.size()) {
                result.failure = outcome->failure;
            }
        }
        const auto count = static_cast<std::int64_t>(outcomes.size());
        const bool aboutGrowth = criterion.statedBound || !criterion.tiers.empty();
        if (passed < count) {
            if (criterion.proportional && !aboutGrowth)
                result.score = criterion.points * Rational(passed, count);
            result.status = result.score > 0 ? Status::Partial : Status::Failed;
        } else if (!aboutGrowth) {
            result.status = Status::Passed;
            result.score = criterion.points;
        } else if (!result.growth) {
            return with(
                result, Status::Error,
                criterion.id + " is about growth, but none of its checks calls measureGrowth");
        } else if (criterion.statedBound) {
            scoreStatedBound(answer_, result);
        } else {
            scoreGrowth(criterion, result);
        }
        return result;
    }

    const Problem& problem_;
    const Answer& answer_;
    const Evidence& evidence_;
    std::string doubt_;
    std::map<std::string, CriterionResult> results_;
};

// Evidence knows a file by the name under which it was compiled.
void pointAtSubmission(Location& location, const Answer& answer) {
    const SourceFile* file = findBy(answer.files, &SourceFile::name, location.file);
    if (file != nullptr) location.file = file->path;
}

}  // namespace

std::optional<Evidence> findObstacle(const Problem& problem, const Answer& answer) {
    Evidence evidence;
    if (answer.files.empty()) {
        const std::string java = problem.javaFile.empty() ? "" : " (or " + problem.javaFile + ")";
        evidence.obstacle = problem.cppFile + java + " was not handed in";
        return evidence;
    }
    evidence.diagnostics =
        findForbidden(answer, problem.forbidden.headers, problem.forbidden.functions);
    if (evidence.diagnostics.empty()) return std::nullopt;
    evidence.obstacle = answer.files[0].name + " uses something that this problem forbids";
    return evidence;
}

ProblemResult scoreProblem(const Problem& problem, const Answer& answer, const Evidence& evidence) {
    ProblemResult result;
    result.id = problem.id;
    result.title = problem.title;
    result.hiddenPoints = problem.hiddenPoints;
    result.language = answer.language;
    result.obstacle = evidence.obstacle;
    result.diagnostics = evidence.diagnostics;
    result.notes = answer.notes;
    result.flags = answer.flags;
    result.sources = answer.files;
    result.provenance = evidence.provenance;
    if (!answer.files.empty()) result.file = answer.files[0].path;
    for (const SourceFile& file : answer.files)
        result.provenance["sha256:" + file.name] = sha256(file.text);
    for (Diagnostic& diagnostic : result.diagnostics)
        pointAtSubmission(diagnostic.location, answer);

    Scorer scorer(problem, answer, evidence);
    for (const Criterion& criterion : problem.criteria) {
        if (!criterion.selected) continue;
        pointAtSubmission(result.criteria.emplace_back(scorer.resultOf(criterion)).failure.location,
                          answer);
    }
    if (!scorer.doubt().empty())
        result.flags.push_back("method points withheld: " + scorer.doubt());
    for (const CheckOutcome& outcome : evidence.checks) {
        for (const std::string& note : outcome.notes) addOnce(result.notes, note);
    }
    for (const Advice& advice : problem.advice) {
        if (const auto where = findLoopVariable(answer, advice.loopVariables))
            result.advice.push_back({*where, advice.message});
    }
    return result;
}

}  // namespace assay
