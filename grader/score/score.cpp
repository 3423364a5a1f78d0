#include "score/score.hpp"

#include <deque>

#include "score/causes.hpp"
#include "score/doubts.hpp"
#include "score/fault_shares.hpp"
#include "score/method.hpp"
#include "score/near_miss_share.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

using Outcomes = std::vector<const CheckOutcome*>;

bool hintFits(const Criterion& criterion, const CriterionResult& result) {
    const FailureKind kind = result.failure.kind;
    // Where copying is what makes the growth steep, the method may well be right.
    const bool isCopying = kind == FailureKind::Growth && result.growth->copyingDominates;
    if (!criterion.hintFor.empty()) return has(criterion.hintFor, kind) && !isCopying;
    // These failures say nothing of what the code does, so no hint fits them.
    return kind != FailureKind::Interface && kind != FailureKind::UntrustedCount &&
           kind != FailureKind::Tampering;
}

class Scorer {
public:
    Scorer(const Examined& examined, std::deque<Scorer>& all)
        : problem_(examined.problem),
          answer_(examined.answer),
          evidence_(examined.evidence),
          facts_(examined.facts),
          all_(all) {
        if (std::ranges::none_of(evidence_.checks, &CheckOutcome::measured)) return;
        if (const auto& evasion = facts_.countEvasion) {
            const Location& place = evasion->location;
            countDoubt_ = {DoubtKind::CountEvasion,
                           {place.file, std::to_string(place.line), evasion->message}};
            whyUntrusted_ = format("{}:{} uses '{}', which can switch the step count off",
                                   place.file, place.line, evasion->message);
        } else if (std::ranges::any_of(evidence_.checks, &CheckOutcome::countsDoubted)) {
            countDoubt_ = {DoubtKind::ImplausibleCount};
            whyUntrusted_ = "the step count cannot be squared with the processor time";
        }
    }

    const std::optional<Doubt>& countDoubt() const { return countDoubt_; }
    const Doubts& flags() const { return flags_; }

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
            const WrittenAnalysis& written = facts_.analysis;
            result.analysis = {written.bounds.empty() ? "" : printableLine(written.bounds[0].text),
                               written.description};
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
            if (needed.status != Status::Passed && !has(owner->rightButForForm_, id))
                return with(result, Status::Skipped, "needs " + name);
        }
        Outcomes outcomes;
        std::deque<CheckOutcome> leaking;
        for (const std::string& name : criterion.checks) {
            const CheckOutcome* outcome = findBy(evidence_.checks, &CheckOutcome::name, name);
            if (outcome == nullptr)
                return with(result, Status::Error, "check " + name + " did not run");
            if (outcome->verdict == Verdict::Error)
                return with(result, Status::Error, outcome->failure.message);
            if (criterion.noLeaks && outcome->leak &&
                (outcome->verdict == Verdict::Passed || outcome->mayEarnShare()))
                outcome = &leaking.emplace_back(CheckOutcome{.name = name,
                                                             .verdict = Verdict::Failed,
                                                             .failure = *outcome->leak,
                                                             .steps = outcome->steps,
                                                             .inputBytes = outcome->inputBytes});
            result.steps += outcome->steps;
            outcomes.push_back(outcome);
        }
        result = judge(criterion, outcomes, result);
        if ((result.status == Status::Failed || result.status == Status::Partial) &&
            hintFits(criterion, result))
            result.hint = criterion.hint;
        return result;
    }

    static void nameOtherFailures(const Outcomes& outcomes, Failure& shown) {
        constexpr std::size_t mostNamed = 8;
        Strings lines;
        for (const CheckOutcome* outcome : outcomes) {
            const Failure& other = outcome->failure;
            if (!outcome->isNamed || outcome->verdict == Verdict::Passed ||
                outcome->skip != Skip::None ||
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
        if (countDoubt_ && std::ranges::any_of(outcomes, &CheckOutcome::measured)) {
            result.failure.kind = FailureKind::UntrustedCount;
            return with(result, Status::Failed,
                        "no points for method until the instructor has looked: " + whyUntrusted_);
        }
        std::int64_t passed = 0;
        std::pair<int, std::size_t> least;
        const CheckOutcome* shown = nullptr;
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
                shown = outcome;
            }
        }
        const auto count = static_cast<std::int64_t>(outcomes.size());
        const bool aboutGrowth = criterion.statedBound || !criterion.tiers.empty();
        if (passed < count) {
            nameOtherFailures(outcomes, result.failure);
            if (criterion.proportional && !aboutGrowth)
                result.score = criterion.points * Rational(passed, count);
            if (!aboutGrowth) result.score += pointsForLesserFaults(problem_, criterion, outcomes);
            if (!aboutGrowth && shown != nullptr) explainShare(problem_, *shown, result.failure);
            if (std::ranges::all_of(outcomes, [&](const CheckOutcome* one) {
                    return one->verdict == Verdict::Passed ||
                           (!one->soleFaults.empty() && shareOf(problem_, *one) > 0);
                }))
                rightButForForm_.push_back(criterion.id);
            result.status = result.score > 0 ? Status::Partial : Status::Failed;
        } else if (!aboutGrowth) {
            result.status = Status::Passed;
            result.score = criterion.points;
        } else if (!result.growth) {
            return with(
                result, Status::Error,
                criterion.id + " is about growth, but none of its checks calls measureGrowth");
        } else if (criterion.statedBound) {
            if (const auto doubt = scoreStatedBound(facts_, result)) addOnce(flags_, *doubt);
        } else {
            scoreGrowth(criterion, steepest, result);
        }
        return result;
    }

    const Problem& problem_;
    const Answer& answer_;
    const Evidence& evidence_;
    const SourceFacts& facts_;
    std::deque<Scorer>& all_;  ///< this one, and those of the problems that it requires
    std::optional<Doubt> countDoubt_;
    std::string whyUntrusted_;  ///< the same, for the student
    Doubts flags_;
    Strings rightButForForm_;  ///< criteria with right results, which are met as prerequisites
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

ProblemResult scoreCriteria(const Examined& examined, const std::vector<Examined>& required) {
    const Problem& problem = examined.problem;
    const Answer& answer = examined.answer;
    const Evidence& evidence = examined.evidence;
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
    append(result.flags, evidence.flags);
    result.sources = answer.files;
    result.provenance = evidence.provenance;
    if (!answer.files.empty()) result.file = answer.files[0].path;
    for (const SourceFile& file : answer.files)
        result.provenance["sha256:" + file.name] = sha256(file.text);
    for (Diagnostic& diagnostic : result.diagnostics)
        pointAtSubmission(diagnostic.location, answer);

    std::vector<Clue> cluesShown;
    std::deque<Scorer> scorers;
    Scorer& scorer = scorers.emplace_back(examined, scorers);
    for (const Examined& other : required) scorers.emplace_back(other, scorers);
    for (const Criterion& criterion : problem.criteria) {
        if (!criterion.selected) continue;
        CriterionResult& scored = result.criteria.emplace_back(scorer.resultOf(criterion));
        pointAtSubmission(scored.failure.location, answer);
        // The compiler's warnings are the same for every failure, and once is enough.
        std::erase_if(scored.failure.clues, [&](const Clue& clue) {
            return clue.location.line > 0 && has(cluesShown, clue);
        });
        if (criterion.visibility == Visibility::Visible) append(cluesShown, scored.failure.clues);
        for (Clue& clue : scored.failure.clues) pointAtSubmission(clue.location, answer);
        for (Diagnostic& finding : scored.failure.findings)
            pointAtSubmission(finding.location, answer);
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
        result.flags.push_back({DoubtKind::PartlyUnbuilt});
    if (const auto& doubt = scorer.countDoubt()) result.flags.push_back(*doubt);
    for (const CheckOutcome& outcome : evidence.checks) {
        for (const std::string& note : outcome.notes) addOnce(result.notes, note);
        for (const Doubt& flag : outcome.flags) addOnce(result.flags, flag);
    }
    result.advice = examined.facts.advice;
    append(result.flags, scorer.flags());
    linkCauses(problem, result);
    return result;
}

}  // namespace

ProblemResult scoreProblem(const Examined& examined, const std::vector<Examined>& required,
                           const std::optional<Mending>& mending) {
    ProblemResult result = scoreCriteria(examined, required);
    if (mending)
        awardNearMiss(examined.problem, scoreCriteria(mending->edited, required), mending->edit,
                      result);
    raiseDoubts(examined.facts, result);
    if (mending && mending->dropsStatement && result.nearMiss && !result.diagnostics.empty())
        result.flags.push_back({DoubtKind::UnportableStatement});
    return result;
}

}  // namespace assay
