#include "score/score.hpp"

#include <deque>

#include "score/causes.hpp"
#include "score/doubts.hpp"
#include "score/layout_share.hpp"
#include "score/method.hpp"
#include "source/count_evasion.hpp"
#include "source/description.hpp"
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

bool hintFits(const Criterion& criterion, const CriterionResult& result) {
    const FailureKind kind = result.failure.kind;
    // Where copying makes it steep, the method may well be right.
    const bool isCopying = kind == FailureKind::Growth && result.growth->copyingDominates;
    if (!criterion.hintFor.empty()) return has(criterion.hintFor, kind) && !isCopying;
    // These say nothing of what the code does.
    return kind != FailureKind::Interface && kind != FailureKind::UntrustedCount &&
           kind != FailureKind::Tampering;
}

class Scorer {
public:
    Scorer(const Problem& problem, const Answer& answer, const Evidence& evidence,
           std::deque<Scorer>& all)
        : problem_(problem), answer_(answer), evidence_(evidence), all_(all) {
        if (std::ranges::none_of(evidence.checks, &CheckOutcome::measured)) return;
        if (const auto evasion = findCountEvasion(answer)) {
            doubt_ = format("{}:{} uses '{}', which can switch the step count off",
                            evasion->location.file, evasion->location.line, evasion->message);
        } else if (std::ranges::any_of(evidence.checks, &CheckOutcome::countsDoubted)) {
            doubt_ = "the step count cannot be squared with the processor time";
        }
    }

    const std::string& doubt() const { return doubt_; }
    const Strings& flags() const { return flags_; }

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
            const std::string& text = analysedFile(answer_).text;
            result.analysis = {printableLine(findStatedBound(text).value_or(StatedBound{}).text),
                               descriptionIn(text)};
        }
        if (criterion.manual && !answer_.files.empty())
            return with(result, Status::Manual, "marked by hand");
        if (!evidence_.error.empty()) return with(result, Status::Error, evidence_.error);
        if (!evidence_.obstacle.empty()) return with(result, Status::Failed, evidence_.obstacle);

        for (const std::string& id : criterion.prerequisites) {
            const auto owner = std::ranges::find_if(
                all_, [&](const Scorer& one) { return id.starts_with(one.problem_.id + "."); });
            if (owner == all_.end()) continue;
            const CriterionResult& needed =
                owner->resultOf(*findBy(owner->problem_.criteria, &Criterion::id, id));
            const bool isOwn = &*owner == this;
            const std::string name =
                isOwn ? format("\"{}\"", needed.title)
                      : format("\"{}\" of {}", needed.title, owner->problem_.title);
            // Another problem's error could quote a hidden check.
            if (needed.status == Status::Error) {
                return with(result, Status::Error,
                            isOwn ? needed.failure.message : name + " could not be graded");
            }
            if (needed.status != Status::Passed)
                return with(result, Status::Skipped, "needs " + name);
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
        if ((result.status == Status::Failed || result.status == Status::Partial) &&
            hintFits(criterion, result))
            result.hint = criterion.hint;
        return result;
    }

    // A suite's tests are many, and their names say what they are about.
    void nameOtherFailures(const Outcomes& outcomes, Failure& shown) const {
        if (problem_.suite.empty() && problem_.testsOf.empty()) return;
        constexpr std::size_t mostNamed = 8;
        Strings lines;
        for (const CheckOutcome* outcome : outcomes) {
            const Failure& other = outcome->failure;
            if (outcome->verdict == Verdict::Passed ||
                (other.message == shown.message && other.counterexample == shown.counterexample))
                continue;
            lines.push_back(other.kind == FailureKind::MissedBug
                                ? other.message
                                : "also failed: " + printableLine(outcome->name));
        }
        if (const std::size_t count = lines.size(); count > mostNamed) {
            lines.resize(mostNamed);
            lines.push_back(format("and {} more", count - mostNamed));
        }
        if (!shown.difference.empty()) lines.insert(lines.begin(), shown.difference);
        shown.difference = join(lines, "\n");
    }

    CriterionResult judge(const Criterion& criterion, const Outcomes& outcomes,
                          CriterionResult result) {
        if (!doubt_.empty() && std::ranges::any_of(outcomes, &CheckOutcome::measured)) {
            result.failure.kind = FailureKind::UntrustedCount;
            return with(result, Status::Failed,
                        "no points for method until the instructor has looked: " + doubt_);
        }
        std::int64_t passed = 0;
        std::pair<bool, std::size_t> least;
        Location steepest;
        for (const CheckOutcome* outcome : outcomes) {
            result.skippedCases += outcome->skippedCases;
            if (outcome->growth &&
                (!result.growth || outcome->growth->exponent > result.growth->exponent)) {
                result.growth = outcome->growth;
                result.referenceGrowth = outcome->referenceGrowth;
                steepest = outcome->failure.location;
            }
            if (outcome->verdict == Verdict::Passed) {
                ++passed;
            } else if (result.failure.message.empty() || outcome->failureRank() < least) {
                least = outcome->failureRank();
                result.failure = outcome->failure;
            }
        }
        const auto count = static_cast<std::int64_t>(outcomes.size());
        const bool aboutGrowth = criterion.statedBound || !criterion.tiers.empty();
        if (passed < count) {
            nameOtherFailures(outcomes, result.failure);
            if (criterion.proportional && !aboutGrowth)
                result.score = criterion.points * Rational(passed, count);
            if (!aboutGrowth) result.score += layoutPoints(problem_, criterion, outcomes);
            result.status = result.score > 0 ? Status::Partial : Status::Failed;
        } else if (!aboutGrowth) {
            result.status = Status::Passed;
            result.score = criterion.points;
        } else if (!result.growth) {
            return with(
                result, Status::Error,
                criterion.id + " is about growth, but none of its checks calls measureGrowth");
        } else if (criterion.statedBound) {
            if (const auto doubt = scoreStatedBound(answer_, result)) addOnce(flags_, *doubt);
        } else {
            scoreGrowth(criterion, steepest, result);
        }
        return result;
    }

    const Problem& problem_;
    const Answer& answer_;
    const Evidence& evidence_;
    std::deque<Scorer>& all_;  ///< this one, and those of the problems that it requires
    std::string doubt_;
    Strings flags_;
    std::map<std::string, CriterionResult> results_;
};

// Evidence knows a file by the name under which it was compiled.
void pointAtSubmission(Location& location, const Answer& answer) {
    const SourceFile* file = findBy(answer.files, &SourceFile::name, location.file);
    // A stack trace may have no folders.
    for (std::size_t index = 0; file == nullptr && index < answer.files.size(); ++index) {
        if (answer.files[index].name.ends_with("/" + location.file)) file = &answer.files[index];
    }
    if (file != nullptr) location.file = file->path;
}

std::vector<Diagnostic> forbiddenIn(const Problem& problem, const Answer& answer) {
    return findForbidden(answer, problem.forbidden.headers, problem.forbidden.functions);
}

std::string nothingHandedIn(const Problem& problem) {
    Strings choices;
    for (const Deliverable& deliverable : problem.deliverables)
        choices.push_back(join(deliverable.files, ", "));
    if (choices[0] == everyFile) return "nothing was handed in";
    const std::string others =
        choices.size() > 1 ? " (or " + join({choices.begin() + 1, choices.end()}, " or ") + ")"
                           : "";
    return problem.deliverables[0].files.size() == 1
               ? choices[0] + others + " was not handed in"
               : "none of " + choices[0] + others + " was handed in";
}

}  // namespace

std::optional<Evidence> findObstacle(const Problem& problem, const Answer& answer) {
    Evidence evidence;
    if (answer.files.empty()) {
        evidence.obstacle = nothingHandedIn(problem);
        return evidence;
    }
    Answer used = answer;
    std::erase_if(used.files, [](const SourceFile& file) { return file.use > Use::Included; });
    evidence.diagnostics = forbiddenIn(problem, used);
    if (evidence.diagnostics.empty()) return std::nullopt;
    const bool isTree = problem.deliverableIn(answer.language)->form == Form::Tree;
    evidence.obstacle = (isTree ? evidence.diagnostics[0].location.file : answer.files[0].name) +
                        " uses something that this problem forbids";
    return evidence;
}

Answer withoutForbiddenSpares(const Problem& problem, Answer answer) {
    Strings offenders;
    for (const Diagnostic& use : forbiddenIn(problem, answer))
        offenders.push_back(use.location.file);
    std::erase_if(answer.files, [&](const SourceFile& file) {
        return file.use == Use::IfNeeded && has(offenders, file.path);
    });
    return answer;
}

ProblemResult scoreProblem(const Problem& problem, const Answer& answer, const Evidence& evidence,
                           const std::vector<Examined>& required) {
    ProblemResult result;
    result.id = problem.id;
    result.title = problem.title;
    result.hiddenPoints = problem.hiddenPoints;
    result.language = answer.language;
    result.obstacle = evidence.obstacle;
    result.diagnostics = evidence.diagnostics;
    result.notes = answer.notes;
    append(result.notes, evidence.notes);
    result.flags = answer.flags;
    result.sources = answer.files;
    result.provenance = evidence.provenance;
    if (!answer.files.empty()) result.file = answer.files[0].path;
    for (const SourceFile& file : answer.files)
        result.provenance["sha256:" + file.name] = sha256(file.text);
    for (Diagnostic& diagnostic : result.diagnostics)
        pointAtSubmission(diagnostic.location, answer);

    std::deque<Scorer> scorers;
    Scorer& scorer = scorers.emplace_back(problem, answer, evidence, scorers);
    for (const Examined& other : required)
        scorers.emplace_back(other.problem, other.answer, other.evidence, scorers);
    for (const Criterion& criterion : problem.criteria) {
        if (!criterion.selected) continue;
        CriterionResult& scored = result.criteria.emplace_back(scorer.resultOf(criterion));
        pointAtSubmission(scored.failure.location, answer);
        for (const std::string& id : criterion.hintPrerequisites) {
            const CriterionResult* basic = findBy(result.criteria, &CriterionResult::id, id);
            if (basic != nullptr && basic->lostPoints()) scored.hint.clear();
        }
    }
    if (!result.diagnostics.empty() &&
        std::ranges::all_of(
            evidence.checks,
            [](const CheckOutcome& one) { return one.verdict == Verdict::Passed; }) &&
        evidence.obstacle.empty())
        result.flags.emplace_back(
            "some of the code does not compile, but no check needs that part");
    if (std::ranges::any_of(evidence.checks, [](const CheckOutcome& outcome) {
            return outcome.failure.kind == FailureKind::Tampering;
        }))
        result.flags.emplace_back("the code keeps the suite's assertions from failing");
    if (!scorer.doubt().empty())
        result.flags.push_back("method points withheld: " + scorer.doubt());
    for (const CheckOutcome& outcome : evidence.checks) {
        for (const std::string& note : outcome.notes) addOnce(result.notes, note);
    }
    for (const Advice& advice : problem.advice) {
        if (const auto where = findLoopVariable(answer, advice.loopVariables))
            result.advice.push_back({*where, advice.message});
    }
    append(result.flags, scorer.flags());
    raiseDoubts(problem, answer, result);
    linkCauses(problem, result);
    return result;
}

}  // namespace assay
