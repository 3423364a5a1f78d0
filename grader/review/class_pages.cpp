#include <algorithm>

#include <deque>
#include "course/export/lms_marks.hpp"
#include "course/pages/views.hpp"
#include "review/groups.hpp"
#include "review/pages.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

View memberRow(const PageContext& context, const ClassMember& member) {
    const Result& result = member.result;
    const std::string name = context.nameOf(member);
    const auto mark = markOf(result);
    Strings markers;
    for (const Change& change : context.reviewed().manifest().marks.of(member.key()).all())
        addOnce(markers, change.by);
    return {{"name", name},
            {"key", context.hidesNames() || name == member.key() ? "" : member.key()},
            {"terms", context.hidesNames() ? lowerCase(name) : searchTermsOf(result)},
            {"link", context.linkTo(member)},
            {"total", mark ? mark->decimal() : ""},
            {"waiting", context.isUnmarked(member) ? join(member.unmarked, ", ") : ""},
            {"done", member.isToBeMarked && !context.isUnmarked(member)},
            {"flagged", !member.reasons.empty()},
            {"status", nameOf(result.standing) + (result.withheld.empty() ? "" : ", withheld")},
            {"markers", join(markers, ", ")}};
}

View groupView(const PageContext& context, const MarkingGroup& group) {
    const ClassMember& first = *group.members[0];
    const ProblemResult& problem =
        *findBy(first.result.problems, &ProblemResult::id, group.problem);
    View view = {{"tag", problem.title},
                 {"heading", countOf(group.members.size(), "student") + " hand in the same code"}};
    if (group.mistake) {
        // The example is one member's, and its messages may name their files.
        Mistake mistake = *group.mistake;
        ProblemResult shown = *mistake.problem;
        std::deque<CriterionResult> others;
        for (const ClassMember* member : group.members) {
            if (findBy(member->result.problems, &ProblemResult::id, group.problem) ==
                mistake.problem)
                shown = context.hiderFor(*member)(std::move(shown));
        }
        if (mistake.example != nullptr)
            mistake.example = findBy(shown.criteria, &CriterionResult::id, mistake.example->id);
        for (const CriterionResult*& other : mistake.others)
            other = &others.emplace_back(
                context.hider()(ProblemResult{.criteria = {*other}}).criteria[0]);
        mistake.problem = &shown;
        view = mistakeView(mistake);
    }
    view["group"] = group.id;
    view["size"] = countOf(group.members.size(), "student");
    view["people"] = context.peopleView(group.members, anchorOf(problem));
    view["choices"] = viewsOf(problem.criteria, [](const CriterionResult& criterion) {
        return View{{"id", criterion.id},
                    {"title", criterion.title},
                    {"maximum", criterion.maxScore.decimal()}};
    });
    return view;
}

// The latest first.
View groupActionsView(const PageContext& context) {
    const Manifest& manifest = context.reviewed().manifest();
    const Marks& marks = manifest.marks;
    const NameHider hide = context.hider();
    struct Action {
        const Change* change = nullptr;
        Strings summaries;
        std::set<std::string> students;
    };
    std::map<std::string, Action> byId;
    for (const auto& [key, log] : marks.students) {
        for (const Change& change : log.all()) {
            if (change.group.empty() || log.isUndone(change.id)) continue;
            Action& action = byId[change.id];
            action.change = &change;
            addOnce(action.summaries, hide(marks.summarise(change, manifest.rules)));
            action.students.insert(key);
        }
    }
    std::vector<const Action*> actions;
    actions.reserve(byId.size());
    for (const auto& [id, action] : byId) actions.push_back(&action);
    std::ranges::stable_sort(actions, std::greater(),
                             [](const Action* one) { return one->change->at; });
    return viewsOf(actions, [&](const Action* action) {
        const Change& change = *action->change;
        return View{{"id", change.id},
                    {"what", join(action->summaries, "; ")},
                    {"whom", format("{} ({}: {})", countOf(action->students.size(), "student"),
                                    change.problem, hide(change.group))},
                    {"by", change.by},
                    {"at", change.at}};
    });
}

}  // namespace

std::string renderStudentsPage(const PageContext& context) {
    View page = context.frame("students", "Students", nullptr);
    const std::vector<const ClassMember*>& order = context.order();
    page["maximum"] = order.empty() ? "" : order[0]->result.maxScore.decimal();
    if (!context.hidesNames()) page["notes"] = context.reviewed().manifest().marks.notices;
    page["rows"] =
        viewsOf(order, [&](const ClassMember* member) { return memberRow(context, *member); });
    return renderTemplate("review/students.html", page);
}

std::string renderGroupsPage(const PageContext& context) {
    View page = context.frame("groups", "Groups", nullptr);
    for (const MarkingGroup& group : groupsOf(context.reviewed()))
        page[group.mistake ? "mistakes" : "copies"].push_back(groupView(context, group));
    View actions = groupActionsView(context);
    page["has_actions"] = !actions.empty();
    page["actions"] = std::move(actions);
    return renderTemplate("review/groups.html", page);
}

std::string renderLookPage(const PageContext& context) {
    View page = context.frame("look", "Need a look", nullptr);
    std::vector<Strings> reasons;
    reasons.reserve(context.order().size());
    for (const ClassMember* member : context.order()) {
        Strings& own = reasons.emplace_back(sentencesOf(member->reasons));
        if (!own.empty()) std::ranges::transform(own, own.begin(), context.hiderFor(*member));
    }
    page["looks"] = viewsOf(groupByReasons(reasons), [&](const LookGroup& group) {
        std::vector<const ClassMember*> members;
        members.reserve(group.students.size());
        for (const std::size_t index : group.students) members.push_back(context.order()[index]);
        return View{{"reasons", group.reasons}, {"people", context.peopleView(members)}};
    });
    const Strings& unassigned = context.reviewed().manifest().unassigned;
    page["has_unassigned"] = !unassigned.empty();
    page["unassigned"] =
        context.hidesNames() ? Strings{countOf(unassigned.size(), "file")} : unassigned;
    return renderTemplate("review/look.html", page);
}

}  // namespace assay
