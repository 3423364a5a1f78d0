#include "course/given_marks.hpp"

#include "course/marks/apply_marks.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// The hash of the answer that a mark was given for. A new mark is for `shown`.
std::string answerMarked(const GivenMark& mark, const std::string& shown, StudentHistory& history) {
    if (!mark.markedFor.empty()) return mark.markedFor;
    GivenMark* known = findBy(history.marks, &GivenMark::criterion, mark.criterion);
    if (known != nullptr && known->points == mark.points && known->comment == mark.comment)
        return known->markedFor;
    GivenMark& noted = known != nullptr ? *known : history.marks.emplace_back();
    noted = mark;
    return noted.markedFor = shown;
}

void giveMark(CriterionResult& criterion, const GivenMark& mark, const std::string& hash) {
    criterion.score = mark.points;
    criterion.status = mark.points == criterion.maxScore ? Status::Passed
                       : mark.points > 0                 ? Status::Partial
                                                         : Status::Failed;
    criterion.failure = {};
    const char* separator = mark.comment.empty() ? "" : contains(mark.comment, "\n") ? ":\n" : ": ";
    criterion.failure.message = format("marked by the instructor{}{}", separator, mark.comment);
    criterion.markedFor = hash;
    if (criterion.status == Status::Passed) criterion.hint.clear();
}

}  // namespace

void applyGivenMarks(Result& result, const std::vector<const Version*>& answers,
                     const Override& decided, const Rules& rules, StudentHistory& history) {
    for (std::size_t index = 0; index < answers.size(); ++index) {
        ProblemResult& problem = result.problems[index];
        const std::string hash = hashToMark(answers[index]);
        // The instructor can only have read what the last run showed, unless they chose other work.
        const bool wasShown =
            history.answers.contains(problem.id) && !decided.attempt && decided.submission.empty();
        const std::string shown = wasShown ? history.answers.at(problem.id) : hash;
        for (CriterionResult& criterion : problem.criteria) {
            const GivenMark* mark = findBy(decided.marks, &GivenMark::criterion, criterion.id);
            if (mark == nullptr) {
                if (criterion.status == Status::Manual)
                    (criterion.maxScore > 0 ? result.withheld : result.flags)
                        .push_back({DoubtKind::AwaitsMarking, {criterion.id}});
            } else if (answerMarked(*mark, shown, history) != hash) {
                result.withheld.push_back({DoubtKind::OutdatedOverride, {criterion.id, hash}});
            } else {
                const CriterionRule* rule =
                    findBy(rules.criteria, &CriterionRule::id, criterion.id);
                if (rule != nullptr && !rule->manual && criterion.status != Status::Error) {
                    result.adjustments.push_back(
                        {"criterion", 0,
                         format("{}, {}: {} in place of {}", problem.title, criterion.title,
                                mark->points.decimal(), criterion.score.decimal())});
                }
                giveMark(criterion, *mark, hash);
            }
        }
        const auto isUnderNearMiss = [&](const CriterionResult& criterion) {
            return !criterion.markedFor.empty() && has(problem.nearMiss->criteria, criterion.id);
        };
        if (problem.nearMiss && std::ranges::any_of(problem.criteria, isUnderNearMiss)) {
            problem.addUp();
            result.adjustments.push_back(
                {"near_miss", 0, problem.title + ": " + howPointsArise(problem)});
        }
        if (answers[index] != nullptr) history.answers[problem.id] = hash;
    }
}

void noteFormerMaxima(const Rules& lastRun, Manifest& manifest) {
    manifest.formerMaxima.clear();
    for (const CriterionRule& now : manifest.rules.criteria) {
        const CriterionRule* before = findBy(lastRun.criteria, &CriterionRule::id, now.id);
        if (before == nullptr || before->points == now.points) continue;
        manifest.formerMaxima[now.id] = before->points;
        // A shard's history knows only the new maximum.
        for (StudentHistory& history : manifest.history)
            std::erase_if(history.pins, [&](const auto& pin) {
                return pin.first.starts_with(format("maximum-{} ", now.id));
            });
    }
}

Doubts marksOutOfOtherMaxima(const Result& result, const Manifest& manifest,
                             StudentHistory& history) {
    const std::vector<Change> changes = manifest.marks.of(result.student.key).inForce();
    const std::vector<GivenMark>& written = manifest.overrides.of(result.student.key).marks;
    Doubts doubts;
    for (const ProblemResult& problem : result.problems) {
        for (const CriterionResult& criterion : problem.criteria) {
            const std::string maximum = criterion.maxScore.exact();
            const auto follow = [&](const std::string& decision, const Rational& points,
                                    const std::optional<Rational>& outOf, bool counts) {
                const auto former = manifest.formerMaxima.find(criterion.id);
                const bool mayBeOlder =
                    former != manifest.formerMaxima.end() && points <= former->second;
                const std::string likely = mayBeOlder ? former->second.exact() : maximum;
                const std::string then =
                    outOf ? outOf->exact()
                          : history.pins
                                .try_emplace(format("maximum-{} {}", criterion.id, decision),
                                             Pin{0, likely})
                                .first->second.attempt;
                // Zero points mean the same under any maximum, and points above it get another
                // doubt.
                if (counts && then != maximum && points > 0 && points <= criterion.maxScore)
                    doubts.push_back({DoubtKind::MaximumChanged,
                                      {criterion.id, points.decimal(), then, maximum}});
            };
            const GivenMark* mark = findBy(written, &GivenMark::criterion, criterion.id);
            // Points that are typed again later are out of the maximum of that time.
            const std::string typed = format("maximum-{} typed ", criterion.id);
            std::erase_if(history.pins, [&](const auto& pin) {
                return pin.first.starts_with(typed) &&
                       (mark == nullptr || pin.first != typed + mark->points.exact());
            });
            if (mark != nullptr)
                follow("typed " + mark->points.exact(), mark->points, std::nullopt,
                       !criterion.markedFor.empty());
            for (const Change& change : changes) {
                if (change.kind == ChangeKind::Points && change.criterion == criterion.id &&
                    change.points)
                    follow(change.id, *change.points, change.outOf,
                           mark == nullptr && change.answer == criterion.markedFor);
            }
        }
    }
    return doubts;
}

}  // namespace assay
