#include <algorithm>

#include "course/marks/apply_marks.hpp"
#include "course/pages/views.hpp"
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
        addReasons();
        for (std::size_t index = 0; index < work_.result.problems.size(); ++index)
            addProblem(index);
        addDecisions();
        addHistory();
        return std::move(panel_);
    }

private:
    void addReasons() {
        Strings flags;
        for (const Doubt& reason : member_.reasons) {
            const bool isDoubt = has(member_.doubts, reason);
            const bool isFlag = !isDoubt && !has(work_.result.withheld, reason) &&
                                reason.kind != DoubtKind::GraderFailed;
            if (isFlag) flags.push_back(reason.id());
            panel_["reasons"].push_back(
                {{"text", hide_(reason.sentence())}, {"doubt", isDoubt ? reason.id() : ""}});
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
        const std::vector<Change> outdated = outdatedChanges(log_, problem.id, answer);
        if (!outdated.empty())
            panel_["outdated"].push_back({{"problem", problem.id},
                                          {"title", problem.title},
                                          {"list", viewsOf(outdated, [&](const Change& change) {
                                               return hide_(summaryOf(change));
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
                {"text", deduction.text},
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
                {"comment", hand.comment},
                {"overruled", theirs != nullptr ? theirs->points.decimal() : ""}};
    }

    // Adjustments, and what a group was told.
    void addExtra(const Change& change) {
        const bool isAdjustment = change.kind == ChangeKind::Adjustment;
        if (!isAdjustment && (change.kind != ChangeKind::Comment || change.item.empty())) return;
        panel_["extras"].push_back({{"action", isAdjustment ? "adjust" : "comment"},
                                    {"problem", change.problem},
                                    {"item", change.item},
                                    {"text", change.text},
                                    {"points", change.points ? signedPoints(*change.points) : ""}});
    }

    bool isFromReview(const Adjustment& adjustment) const {
        if (adjustment.kind == "comment") return written_.comment.empty();
        return adjustment.kind == "adjustment" &&
               findBy(written_.adjustments, &Adjustment::comment, adjustment.comment) == nullptr;
    }

    void addDecisions() {
        for (const Change& change : changes_) {
            if (change.problem.empty()) addExtra(change);
        }
        // What the policy, the LMS or the overrides file did, which cannot be changed here.
        for (const Adjustment& adjustment : work_.result.adjustments) {
            if (!isFromReview(adjustment))
                panel_["effects"].push_back(
                    {{"text", hide_(adjustment.comment)},
                     {"points", adjustment.points == 0 ? "" : signedPoints(adjustment.points)}});
        }
        const Override marked = manifest_.marks.overrideFor(member_.key());
        const Rules& rules = manifest_.rules;
        panel_["excused"] = marked.excused.value_or(false);
        panel_["general"] = marked.comment;
        if (rules.late && !rules.latenessIsFixed)
            panel_["late"] = {{"zone", rules.late->timeZone},
                              {"due", rules.late->due ? asWritten(*rules.late->due) : ""},
                              {"extension", marked.extension ? asWritten(*marked.extension) : ""},
                              {"days", marked.daysLate ? View(*marked.daysLate) : View()}};
        const std::vector<Attempt>& attempts = work_.record.student.attempts;
        panel_["has_attempts"] = attempts.size() > 1;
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
                 {"chosen", marked.attempt == number}});
        }
    }

    // An entry for each action, the latest first.
    void addHistory() {
        std::set<std::string> shown;
        bool hasKey = false;
        for (auto change = log_.all().rbegin(); change != log_.all().rend(); ++change) {
            if (change->kind == ChangeKind::Undo || !shown.insert(change->id).second) continue;
            Strings summaries;
            for (const Change& part : log_.all()) {
                if (part.id == change->id) summaries.push_back(hide_(summaryOf(part)));
            }
            const bool isUndone = log_.isUndone(change->id);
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
