#include "course/marks/apply_marks.hpp"

#include <algorithm>

#include "course/marks/line_comments.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

bool bearsPoints(const Change& change) {
    return change.kind == ChangeKind::Points || change.kind == ChangeKind::Deduction ||
           change.kind == ChangeKind::Adjustment;
}

std::string commentsOf(const HandMark& mark) {
    Strings comments = mark.groupComments;
    if (!mark.comment.empty()) comments.insert(comments.begin(), mark.comment);
    return join(comments, "\n");
}

std::string explanationOf(const HandMark& mark, const Rational& maximum) {
    Strings lines;
    if (!mark.deductions.empty() && mark.start.value_or(maximum) != maximum)
        lines.push_back(mark.start->decimal() + " before deductions");
    for (const ListedDeduction& deduction : mark.deductions)
        lines.push_back(
            deduction.points == 0
                ? deduction.text
                : format("{} ({})", deduction.text, signedPoints(Rational(0) - deduction.points)));
    if (const std::string said = commentsOf(mark); !said.empty()) lines.push_back(said);
    return join(lines, "\n");
}

void flagOverruled(const Override& marked, const Override& written, Doubts& flags) {
    const auto compare = [&](DoubtKind kind, const auto& theirs, const auto& ours,
                             const auto& words) {
        if (theirs && ours && words(*theirs) != words(*ours))
            flags.push_back({kind, {words(*theirs), words(*ours)}});
    };
    compare(DoubtKind::OverruledExtension, written.extension, marked.extension,
            [](const Timestamp& time) { return asWritten(time); });
    if (marked.excused.value_or(false) && !written.excused.value_or(true))
        flags.push_back({DoubtKind::OverruledExcusal});
    compare(DoubtKind::OverruledAttempt, written.attempt, marked.attempt,
            [](std::size_t attempt) { return std::to_string(attempt); });
    if (!written.comment.empty() && !marked.comment.empty() && written.comment != marked.comment)
        flags.push_back({DoubtKind::OverruledComment});
    for (const Adjustment& ours : marked.adjustments) {
        const Adjustment* theirs = findBy(written.adjustments, &Adjustment::comment, ours.comment);
        if (theirs != nullptr && theirs->points != ours.points)
            flags.push_back(
                {DoubtKind::OverruledAdjustment,
                 {signedPoints(theirs->points), ours.comment, signedPoints(ours.points)}});
    }
}

class MarkApplier {
public:
    MarkApplier(Result& result, const Manifest& manifest, Override& decided)
        : result_(result),
          manifest_(manifest),
          log_(manifest.marks.of(result.student.key)),
          changes_(log_.inForce()),
          written_(manifest.overrides.of(result.student.key)),
          marked_(manifest.marks.overrideFor(result.student.key)),
          decided_(decided) {}

    void applyTo(ProblemResult& problem, const Record& record, const Version* version) {
        const std::string answer = answers_[problem.id] = hashToMark(version);
        for (const CriterionResult& criterion : problem.criteria) mark(problem, criterion, answer);
        for (const Change& change : changes_) {
            if (change.problem == problem.id && change.answer == answer)
                applyRemark(problem, change);
        }
        for (const auto& [made, carried] : earlierLineComments(log_, record, problem.id, version)) {
            if (carried)
                comment(problem, *carried);
            else
                flagLeftOut(made);
        }
        const std::vector<Change> outdated = outdatedChanges(log_, problem.id, answer);
        for (const Change& change : outdated) {
            if (change.kind == ChangeKind::Comment) flagLeftOut(change);
        }
        const auto isMissed = [&](const Change& change) {
            return bearsPoints(change) &&
                   findBy(written_.marks, &GivenMark::criterion, change.criterion) == nullptr;
        };
        if (std::ranges::any_of(outdated, isMissed))
            doubts_.push_back({DoubtKind::OutdatedMarks, {problem.id, answer}});
    }

    Doubts finish() && {
        for (const Change& change : changes_) {
            if (isForGoneProblem(change, manifest_.rules)) applyOrphan(change);
            if (bearsPoints(change) && !change.criterion.empty() &&
                ruleOf(change.criterion) == nullptr)
                addOnce(doubts_, Doubt{DoubtKind::CriterionGone, {change.criterion}});
        }
        flagOverruled(marked_, written_, result_.flags);
        for (const auto& [earlier, later] : log_.disagreements()) {
            if (later.problem.empty() || later.answer == answers_[later.problem])
                doubts_.push_back(disagreement(earlier, later));
        }
        for (const auto& [earlier, later] : manifest_.marks.definitions.disagreements()) {
            if (applied_.contains({later.criterion, later.item}))
                doubts_.push_back(disagreement(earlier, later));
        }
        return std::move(doubts_);
    }

private:
    Doubt disagreement(const Change& earlier, const Change& later) const {
        return {
            earlier.slot() == later.slot() ? DoubtKind::MarkersDisagree : DoubtKind::MarkersOverlap,
            {earlier.by, earlier.setting(), later.by, later.setting()},
            "",
            {manifest_.marks.summarise(earlier, manifest_.rules),
             manifest_.marks.summarise(later, manifest_.rules)}};
    }

    const CriterionRule* ruleOf(const std::string& id) const {
        return findBy(manifest_.rules.criteria, &CriterionRule::id, id);
    }

    // An adjustment, or a comment that no criterion shows.
    void applyRemark(ProblemResult& problem, const Change& change) {
        if (change.kind == ChangeKind::Adjustment) adjust(change);
        if (change.kind == ChangeKind::Comment && ruleOf(change.criterion) == nullptr)
            comment(problem, change);
    }

    // A problem that has the very answer which was marked is that problem, renamed.
    void applyOrphan(const Change& change) {
        if (change.kind != ChangeKind::Adjustment && change.kind != ChangeKind::Comment) return;
        for (ProblemResult& problem : result_.problems) {
            if (!problem.sources.empty() && answers_.at(problem.id) == change.answer)
                return applyRemark(problem, change);
        }
        if (change.kind == ChangeKind::Adjustment)
            adjust(change);
        else
            result_.adjustments.push_back(
                {"remark", 0,
                 change.file.empty() ? change.text
                                     : format("{}:{}: {}", change.file, change.line, change.text)});
        addOnce(doubts_, Doubt{DoubtKind::ProblemGone, {change.problem}});
    }

    void flagLeftOut(const Change& made) {
        const std::string place = !made.file.empty()       ? format("{}:{}", made.file, made.line)
                                  : made.criterion.empty() ? made.problem
                                                           : made.criterion;
        addOnce(result_.flags, Doubt{DoubtKind::CommentLeftOut, {place, made.id}});
    }

    void mark(ProblemResult& problem, const CriterionResult& criterion, const std::string& answer) {
        const CriterionRule* rule = ruleOf(criterion.id);
        if (rule == nullptr) return;
        const HandMark hand = handMarkOf(changes_, answer, *rule, manifest_.marks);
        const std::string explanation = explanationOf(hand, rule->points);
        const GivenMark* theirs = findBy(written_.marks, &GivenMark::criterion, criterion.id);
        if ((theirs != nullptr || !hand.points) && !commentsOf(hand).empty())
            problem.comments.push_back({{}, criterion.title + ": " + commentsOf(hand)});
        if (!hand.points) return;
        if (theirs != nullptr) {
            if (theirs->points != *hand.points)
                result_.flags.push_back(
                    {DoubtKind::OverruledPoints,
                     {theirs->points.decimal(), criterion.id, hand.points->decimal()}});
            return;
        }
        for (const ListedDeduction& deduction : hand.deductions)
            applied_.insert({criterion.id, deduction.id});
        for (const std::string& id : hand.unlisted)
            doubts_.push_back({DoubtKind::DeductionGone, {id, criterion.id}});
        if (hand.start > rule->points)
            doubts_.push_back({DoubtKind::PointsAboveMaximum,
                               {criterion.id, hand.start->decimal(), rule->points.decimal()}});
        decided_.marks.push_back({criterion.id, *hand.points, explanation, answer});
    }

    void adjust(const Change& change) {
        const Adjustment adjustment{"adjustment", change.points.value_or(0), change.text};
        marked_.adjustments.push_back(adjustment);
        if (findBy(written_.adjustments, &Adjustment::comment, change.text) == nullptr)
            decided_.adjustments.push_back(adjustment);
    }

    // A change knows a file by its name in the project, and a result by where it was handed in.
    static void comment(ProblemResult& problem, const Change& change) {
        const SourceFile* file = findBy(problem.sources, &SourceFile::name, change.file);
        problem.comments.push_back(
            {{file != nullptr ? file->path : change.file, static_cast<int>(change.line)},
             change.text});
    }

    Result& result_;
    const Manifest& manifest_;
    const ChangeLog& log_;
    std::vector<Change> changes_;
    const Override& written_;
    Override marked_;
    Override& decided_;
    std::map<std::string, std::string> answers_;
    std::set<std::pair<std::string, std::string>> applied_;  ///< criteria and their deductions
    Doubts doubts_;
};

}  // namespace

std::string hashToMark(const Version* answer) {
    return answer != nullptr ? answer->hash : "nothing";
}

HandMark handMarkOf(const std::vector<Change>& changes, const std::string& answer,
                    const CriterionRule& criterion, const Marks& marks) {
    HandMark mark;
    for (const Change& change : changes) {
        if (change.criterion != criterion.id || change.answer != answer) continue;
        if (change.kind == ChangeKind::Points)
            mark.start = change.points.value_or(criterion.points);
        if (change.kind == ChangeKind::Comment && change.item.empty()) mark.comment = change.text;
        if (change.kind == ChangeKind::Comment && !change.item.empty())
            mark.groupComments.push_back(change.text);
        if (change.kind == ChangeKind::Deduction) mark.unlisted.push_back(change.item);
    }
    if (!mark.start && mark.unlisted.empty()) return mark;
    Rational points = std::min(mark.start.value_or(criterion.points), criterion.points);
    for (const ListedDeduction& deduction : marks.deductionsOf(criterion)) {
        if (std::erase(mark.unlisted, deduction.id) == 0) continue;
        mark.deductions.push_back(deduction);
        points = points - deduction.points;
    }
    mark.points = std::max<Rational>(points, 0);
    return mark;
}

std::vector<Change> outdatedChanges(const ChangeLog& log, const std::string& problem,
                                    const std::string& answer) {
    std::vector<Change> changes = log.inForce();
    std::set<std::string> markedAgain;
    for (const Change& change : changes) {
        if (change.answer == answer && bearsPoints(change) && !change.criterion.empty())
            markedAgain.insert(change.criterion);
    }
    std::erase_if(changes, [&](Change change) {
        if (change.problem != problem || change.answer == answer || !change.file.empty())
            return true;
        change.answer = answer;
        return markedAgain.contains(change.criterion) || log.latestIn(change.slot()) != nullptr;
    });
    return changes;
}

bool isForGoneProblem(const Change& change, const Rules& rules) {
    return !change.problem.empty() &&
           std::ranges::none_of(rules.criteria, [&](const CriterionRule& rule) {
               return rule.id.starts_with(change.problem + ".");
           });
}

Doubts applyMarks(Result& result, const Record& record, const std::vector<const Version*>& answers,
                  const Manifest& manifest, Override& decided) {
    if (manifest.marks.of(result.student.key).all().empty()) return {};
    MarkApplier applier(result, manifest, decided);
    for (std::size_t index = 0; index < answers.size(); ++index)
        applier.applyTo(result.problems[index], record, answers[index]);
    return std::move(applier).finish();
}

}  // namespace assay
