#include <algorithm>

#include "course/marks/apply_marks.hpp"
#include "course/marks/line_comments.hpp"
#include "course/pages/views.hpp"
#include "report/wording.hpp"
#include "review/actions.hpp"
#include "review/pages.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::size_t keyedDeductions = 9;

class PanelBuilder {
public:
    PanelBuilder(const PageContext& context, const ClassMember& member, const StudentWork& work)
        : context_(context),
          manifest_(context.reviewed().manifest()),
          member_(member),
          work_(work),
          hide_(context.hiderFor(member)),
          log_(manifest_.marks.of(member.key())),
          changes_(log_.inForce()),
          written_(manifest_.overrides.of(member.key())) {}

    View build() && {
        panel_["revision"] = log_.all().size();
        panel_["attempt_ids"] = join(attemptIdsOf(work_), " ");
        addReasons();
        for (std::size_t index = 0; index < work_.result.problems.size(); ++index)
            addProblem(index);
        addDecisions();
        addHistory();
        return std::move(panel_);
    }

private:
    std::string summarise(const Change& change) const {
        return hide_(manifest_.marks.summarise(change, manifest_.rules));
    }

    // Why the mark would stay withheld if this doubt were accepted; empty if it would not.
    std::string obstacleBeside(const Doubt& doubt) const {
        Strings unmarked;
        bool hasOther = false;
        for (const Doubt& other : work_.result.withheld) {
            if (other.kind == DoubtKind::AwaitsMarking)
                unmarked.push_back(other.subject.at(0));
            else
                hasOther =
                    hasOther || (other != doubt && other.kind != DoubtKind::AroseAfterConfirming);
        }
        if (!unmarked.empty())
            return format("{} still {} marking", join(unmarked, ", "),
                          unmarked.size() == 1 ? "needs" : "need");
        return hasOther || work_.result.hasError() ? "there are other reasons" : "";
    }

    void addReasons() {
        Strings flags;
        for (const Doubt& reason : member_.reasons) {
            const bool isDoubt = has(member_.doubts, reason);
            const bool isFlag = !isDoubt && !has(work_.result.withheld, reason) &&
                                reason.kind != DoubtKind::GraderFailed;
            if (isFlag) flags.push_back(reason.id());
            panel_["reasons"].push_back({{"text", hide_(reason.sentence())},
                                         {"doubt", isDoubt ? reason.id() : ""},
                                         {"stays", obstacleBeside(reason)}});
        }
        panel_["has_reasons"] = !member_.reasons.empty();
        panel_["flags"] = join(flags, " ");
        panel_["unmatched"] = work_.record.student.unmatched;
    }

    void addProblem(std::size_t index) {
        const ProblemResult& problem = work_.result.problems[index];
        const Version* version = work_.answer(index);
        const std::string answer = hashToMark(version);
        panel_["answers"].push_back({{"problem", problem.id}, {"hash", answer}});
        View choices = View::array();
        for (const CriterionResult& criterion : problem.criteria) {
            const CriterionRule* rule =
                findBy(manifest_.rules.criteria, &CriterionRule::id, criterion.id);
            if (rule == nullptr) continue;
            const HandMark hand = handMarkOf(changes_, answer, *rule, manifest_.marks);
            if ((rule->manual && version != nullptr) || hand.points || !hand.comment.empty())
                panel_["cards"].push_back(cardView(problem, criterion, *rule, hand));
            else
                choices.push_back(
                    {{"id", criterion.id},
                     {"title", criterion.title},
                     {"points", criterion.score.decimal() + " / " + rule->points.decimal()}});
        }
        panel_["overridable"].push_back({{"title", problem.title}, {"choices", choices}});
        for (const Change& change : changes_) {
            if (change.problem == problem.id && change.answer == answer) addExtra(change);
        }
        std::vector<Change> outdated = outdatedChanges(log_, problem.id, answer);
        for (const auto& [made, carried] :
             earlierLineComments(log_, work_.record, problem.id, version)) {
            if (!carried) outdated.push_back(made);
        }
        if (!outdated.empty())
            panel_["outdated"].push_back({{"problem", problem.id},
                                          {"title", problem.title},
                                          {"list", viewsOf(outdated, [&](const Change& change) {
                                               return summarise(change);
                                           })}});
    }

    View cardView(const ProblemResult& problem, const CriterionResult& criterion,
                  const CriterionRule& rule, const HandMark& hand) {
        std::vector<ListedDeduction> deductions = manifest_.marks.deductionsOf(rule);
        for (const std::string& id : hand.unlisted)
            deductions.push_back({id, id + " (exists no more)"});
        std::size_t number = 0;
        const auto deductionView = [&](const ListedDeduction& deduction) {
            const bool isUnlisted = has(hand.unlisted, deduction.id);
            return View{
                {"item", deduction.id},
                {"text", hide_(deduction.text)},
                {"cost", signedPoints(Rational(0) - deduction.points)},
                {"value", deduction.points.exact()},
                {"was", isUnlisted ? "" : hashOfListed(deduction)},
                {"listed", findBy(rule.deductions, &ListedDeduction::id, deduction.id) != nullptr},
                {"digit", ++number <= keyedDeductions ? View(number) : View()},
                {"applied", isUnlisted || findBy(hand.deductions, &ListedDeduction::id,
                                                 deduction.id) != nullptr}};
        };
        const GivenMark* theirs = findBy(written_.marks, &GivenMark::criterion, rule.id);
        const bool isUnmarked = criterion.status == Status::Manual;
        return {{"criterion", rule.id},
                {"anchor", anchorOf(problem)},
                {"tag", problem.title},
                {"title", criterion.title},
                {"is_manual", rule.manual},
                {"unmarked", isUnmarked},
                {"wanted", context_.only().empty() ? isUnmarked : context_.only() == rule.id},
                {"score", isUnmarked ? "–" : criterion.score.decimal()},
                {"maximum", rule.points.decimal()},
                {"full", hand.points == rule.points && hand.deductions.empty()},
                {"start", hand.start ? hand.start->exact() : ""},
                {"has_deductions", !deductions.empty()},
                {"deductions", viewsOf(deductions, deductionView)},
                {"comment", hide_(hand.comment)},
                {"near_miss", problem.nearMiss && has(problem.nearMiss->criteria, rule.id)
                                  ? howPointsArise(problem)
                                  : ""},
                {"overruled", theirs != nullptr ? theirs->points.decimal() : ""}};
    }

    // Adjustments, and comments that have no box of their own.
    void addExtra(const Change& change) {
        const bool hasBox =
            change.item.empty() && !isForGoneProblem(change, manifest_.rules) &&
            (change.criterion.empty() ||
             findBy(manifest_.rules.criteria, &CriterionRule::id, change.criterion) != nullptr);
        if (change.kind != ChangeKind::Adjustment && (change.kind != ChangeKind::Comment || hasBox))
            return;
        panel_["extras"].push_back({{"item", handleOf(change)},
                                    {"text", hide_(change.text)},
                                    {"points", change.points ? signedPoints(*change.points) : ""}});
    }

    bool hasOwnPlace(const Adjustment& adjustment) const {
        if (isOneOf(adjustment.kind, {"remark", "near_miss"})) return true;
        if (adjustment.kind == "comment") return written_.comment.empty();
        return adjustment.kind == "adjustment" &&
               findBy(written_.adjustments, &Adjustment::comment, adjustment.comment) == nullptr;
    }

    void addDecisions() {
        for (const Change& change : changes_) {
            if (change.problem.empty() || isForGoneProblem(change, manifest_.rules))
                addExtra(change);
        }
        // What the policy, the LMS or the overrides file did, which cannot be changed here.
        for (const Adjustment& adjustment : work_.result.adjustments) {
            if (!hasOwnPlace(adjustment))
                panel_["effects"].push_back(
                    {{"text", hide_(adjustment.comment)},
                     {"points", adjustment.points == 0 ? "" : signedPoints(adjustment.points)}});
        }
        const Override marked = manifest_.marks.overrideFor(member_.key());
        const Rules& rules = manifest_.rules;
        panel_["excused"] = marked.excused.value_or(false);
        panel_["general"] = hide_(marked.comment);
        View days;
        for (const DaysLate& count : work_.decided.counts) {
            if (count.change && count.attempt == work_.attemptForDays) days = count.days;
        }
        if (rules.late && !rules.latenessIsFixed)
            panel_["late"] = {{"zone", rules.late->timeZone},
                              {"due", rules.late->due ? asWritten(*rules.late->due) : ""},
                              {"extension", marked.extension ? asWritten(*marked.extension) : ""},
                              {"days", days},
                              {"days_for", work_.attemptForDays}};
        const std::vector<Attempt>& attempts = work_.record.student.attempts;
        panel_["has_attempts"] = attempts.size() > 1 || marked.attempt;
        const auto chosen =
            marked.attemptFor.empty() ? marked.attempt : findAttempt(attempts, marked.attemptFor);
        for (std::size_t number = 1; number <= attempts.size(); ++number) {
            const Attempt& attempt = attempts[number - 1];
            if (attempt.origin == Origin::Instructor) continue;
            const auto isUngraded = [&](const Version& version) {
                return version.attempt == number && !version.marks;
            };
            panel_["attempts"].push_back(
                {{"number", number},
                 {"time", attempt.time         ? toString(*attempt.time)
                          : attempt.markedLate ? "late"
                                               : ""},
                 {"ungraded", std::ranges::any_of(work_.record.versions, isUngraded)},
                 {"chosen", chosen == number}});
        }
    }

    // The student's changes, among the edits to deductions that were made on their page.
    std::vector<const Change*> changesInOrder() const {
        std::vector<const Change*> changes;
        for (const Change& change : log_.all()) changes.push_back(&change);
        const auto& edits = context_.reviewed().deductionEdits;
        const auto own = edits.find(member_.key());
        if (own == edits.end()) return changes;
        for (auto edit = own->second.rbegin(); edit != own->second.rend(); ++edit) {
            if (const Change* made =
                    findBy(manifest_.marks.definitions.all(), &Change::id, edit->id))
                changes.insert(changes.begin() + std::min(edit->revision, changes.size()), made);
        }
        return changes;
    }

    // An entry for each action, the latest first.
    void addHistory() {
        const std::vector<const Change*> changes = changesInOrder();
        std::set<std::string> shown;
        bool hasKey = false;
        for (auto at = changes.rbegin(); at != changes.rend(); ++at) {
            const Change* change = *at;
            if (change->kind == ChangeKind::Undo || !shown.insert(change->id).second) continue;
            Strings summaries;
            for (const Change* part : changes) {
                if (part->id == change->id) summaries.push_back(summarise(*part));
            }
            const bool isEdit = change->kind == ChangeKind::Definition;
            if (isEdit) summaries.back() += ", for everyone";
            const bool isUndone =
                (isEdit ? manifest_.marks.definitions : log_).isUndone(change->id);
            // A key must not undo a colleague's work, or a whole group's.
            const bool takesKey =
                !hasKey && !isUndone && change->by == context_.marker() && change->group.empty();
            hasKey = hasKey || takesKey;
            panel_["history"].push_back({{"id", change->id},
                                         {"what", join(summaries, "; ")},
                                         {"by", change->by},
                                         {"at", change->at},
                                         {"for_group", !change->group.empty()},
                                         {"undone", isUndone},
                                         {"takes_key", takesKey}});
        }
        panel_["has_history"] = !shown.empty();
    }

    const PageContext& context_;
    const Manifest& manifest_;
    const ClassMember& member_;
    const StudentWork& work_;
    NameHider hide_;
    const ChangeLog& log_;
    std::vector<Change> changes_;
    const Override& written_;
    View panel_;
};

}  // namespace

View panelView(const PageContext& context, const ClassMember& member, const StudentWork& work) {
    return PanelBuilder(context, member, work).build();
}

}  // namespace assay
