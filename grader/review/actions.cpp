#include "review/actions.hpp"

#include <algorithm>

#include "course/marks/apply_marks.hpp"
#include "course/marks/line_comments.hpp"
#include "review/anonymity.hpp"
#include "review/batch.hpp"
#include "review/groups.hpp"
#include "review/typed_values.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// The text's first words make the id readable in the marks files. The random part keeps it apart
// from the ids that other markers make.
std::string newDeductionId(const std::string& text, const std::string& random) {
    static const Pattern word("[a-z0-9]{1,16}");
    Strings words;
    for (const Match& match : word.searchAll(lowerCase(text))) {
        if (words.size() < 3) words.push_back(match[0]);
    }
    words.push_back(random.substr(0, 6));
    return join(words, "-");
}

class FormAction {
public:
    FormAction(ReviewedClass& reviewed, const Fields& form, const std::string& marker)
        : reviewed_(reviewed),
          manifest_(reviewed.manifest()),
          form_(form),
          batch_(reviewed, marker) {
        if (const auto revision = parseInteger(form["revision"]);
            revision && !form["student"].empty())
            batch_.expect(student(), *revision);
    }

    void perform() {
        static const std::map<std::string, void (FormAction::*)()> actions = {
            {"points", &FormAction::givePoints},   {"full", &FormAction::giveFullMarks},
            {"deduction", &FormAction::deduct},    {"define", &FormAction::define},
            {"retire", &FormAction::retire},       {"comment", &FormAction::comment},
            {"override", &FormAction::overrule},   {"adjust", &FormAction::adjust},
            {"excuse", &FormAction::excuse},       {"extension", &FormAction::extend},
            {"days_late", &FormAction::countDays}, {"attempt", &FormAction::chooseAttempt},
            {"seen", &FormAction::markAsSeen},     {"keep", &FormAction::keepOutdated},
            {"group", &FormAction::changeGroup},   {"undo", &FormAction::undo},
            {"remove", &FormAction::remove}};
        const auto action = actions.find(form_["action"]);
        if (action == actions.end()) throw InputError("there is no such action; reload the page");
        (this->*action->second)();
        batch_.save();
    }

private:
    const ClassMember& student() const { return reviewed_.member(form_["student"]); }
    const ChangeLog& log() const { return manifest_.marks.of(student().key()); }
    bool isBlank(const char* name) const { return trim(form_[name]).empty(); }

    const CriterionRule& criterion() const {
        const CriterionRule* rule =
            findBy(manifest_.rules.criteria, &CriterionRule::id, form_["criterion"]);
        if (rule == nullptr) throw InputError("choose a criterion of the rubric");
        return *rule;
    }

    std::string reason() const {
        if (isBlank("text")) throw InputError("say why, in words that the student will see");
        return typedText(form_["text"]);
    }

    // It is for the answer that the page showed, even if a regrade has brought another since.
    Change change(ChangeKind kind) const {
        Change made{.kind = kind, .problem = form_["problem"]};
        if (!isBlank("criterion")) made.criterion = criterion().id;
        if (!made.criterion.empty()) made.problem = split(made.criterion, ".")[0];
        if (made.problem.empty()) return made;
        static const Pattern hash(R"(\w{1,40})");
        made.answer = form_["answer." + made.problem];
        if (!student().answers.contains(made.problem) || !hash.fullMatch(made.answer))
            throw OutdatedPage("that problem is not among those graded; reload the page");
        return made;
    }

    void readPoints(const CriterionRule& rule, Change& made) const {
        made.points = typedPoints(form_["points"], rule);
        made.outOf = rule.points;
    }

    void givePoints() {
        const CriterionRule& rule = criterion();
        Change made = change(ChangeKind::Points);
        made.removed = isBlank("points");
        if (!made.removed) readPoints(rule, made);
        batch_.addForTeam(student(), made);
    }

    void giveFullMarks() {
        const std::string id = criterion().id;
        const Change full = change(ChangeKind::Points);
        batch_.addForTeam(student(), full);
        for (const Change& made : log().inForce()) {
            if (made.kind != ChangeKind::Deduction || made.criterion != id ||
                made.answer != full.answer)
                continue;
            applyDeduction(made.item, Applied::No);
        }
    }

    enum class Applied { No, Yes };

    void applyDeduction(const std::string& id, Applied applied) {
        Change made = change(ChangeKind::Deduction);
        made.item = id;
        made.removed = applied == Applied::No;
        batch_.addForTeam(student(), made);
    }

    ListedDeduction deduction() const {
        const std::vector<ListedDeduction> all = manifest_.marks.deductionsOf(criterion());
        const ListedDeduction* found = findBy(all, &ListedDeduction::id, form_["item"]);
        if (found == nullptr) throw OutdatedPage("that deduction exists no more");
        return *found;
    }

    void deduct() {
        criterion();
        if (isBlank("on")) return applyDeduction(form_["item"], Applied::No);
        applyDeduction(deduction().id, Applied::Yes);
    }

    Change definition(const std::string& id) const {
        const CriterionRule& rule = criterion();
        const ListedDeduction* listed = findBy(rule.deductions, &ListedDeduction::id, id);
        return {.kind = ChangeKind::Definition,
                .problem = split(rule.id, ".")[0],
                .criterion = rule.id,
                .item = id,
                .answer = listed != nullptr ? hashOfListed(*listed) : ""};
    }

    void define() {
        const std::string text = reason();
        const bool isNew = isBlank("item");
        if (!isNew && hashOfListed(deduction()) != form_["was"])
            throw OutdatedPage(
                format("meanwhile, it became “{}”, at {}; save yours again to replace that",
                       deduction().text, deduction().points.decimal()));
        Change made = definition(isNew ? newDeductionId(text, batch_.id()) : deduction().id);
        made.text = isNew ? text : withNamesBack(text, deduction().text);
        made.points = typedDeduction(form_["points"], criterion());
        batch_.define(made);
        if (!isNew) noteEdit();
        if (isNew && !isBlank("student")) applyDeduction(made.item, Applied::Yes);
    }

    void retire() {
        Change made = definition(deduction().id);
        if (!made.answer.empty())
            throw InputError("the rubric lists this deduction; delete it there");
        if (const std::size_t uses = usesOfDeduction(manifest_.marks, made.criterion, made.item);
            uses > 0)
            throw InputError(
                format("it is applied to {}; take it off them first", countOf(uses, "student")));
        made.removed = true;
        batch_.define(made);
        noteEdit();
    }

    void noteEdit() {
        if (!isBlank("student"))
            reviewed_.deductionEdits[student().key()].push_back({batch_.id(), log().all().size()});
    }

    // Where names are hidden, a text is edited with blots in their place.
    std::string withNamesBack(const std::string& typed, const std::string& stored) const {
        if (!contains(typed, NameHider::blot) || isBlank("student")) return typed;
        return NameHider(reviewed_.names(), student().result).restore(typed, stored);
    }

    std::vector<EarlierComment> earlierComments(const std::string& problem) const {
        const StudentWork work = reviewed_.workOf(student().key());
        const auto index = std::ranges::find(work.result.problems, problem, &ProblemResult::id) -
                           work.result.problems.begin();
        return earlierLineComments(log(), work.record, problem, work.answer(index));
    }

    void takeBack(Change made) {
        made.removed = true;
        made.text.clear();
        made.points.reset();
        made.group.clear();
        if (made.isAboutWork()) return batch_.addForTeam(student(), made);
        batch_.add(student(), made);
    }

    void remove() {
        for (const Change& made : log().inForce()) {
            if (handleOf(made) == form_["item"]) takeBack(made);
        }
    }

    void comment() {
        Change made = change(ChangeKind::Comment);
        made.item = form_["item"];
        made.file = form_["file"];
        if (!made.file.empty()) made.line = typedCount(form_["line"], 1, 10'000'000);
        const Change* shown = log().latestIn(made.slot());
        std::string stored = shown != nullptr ? shown->text : "";
        for (const auto& [earlier, carried] :
             made.file.empty() ? std::vector<EarlierComment>() : earlierComments(made.problem)) {
            if (!stored.empty() || !carried || carried->slot() != made.slot()) continue;
            stored = earlier.text;
            takeBack(earlier);
        }
        made.text = withNamesBack(typedText(form_["text"]), stored);
        made.removed = made.text.empty();
        if (made.problem.empty()) return batch_.add(student(), made);
        batch_.addForTeam(student(), made);
    }

    void overrule() {
        typedPoints(form_["points"], criterion());
        givePoints();
        if (!isBlank("text")) comment();
    }

    void adjust() {
        Change made = change(ChangeKind::Adjustment);
        made.item = batch_.id();
        made.points = typedNumber(form_["points"]);
        made.text = reason();
        batch_.add(student(), made);
    }

    void excuse() { batch_.add(student(), {.kind = ChangeKind::Excuse, .removed = isBlank("on")}); }

    Change lateChange(ChangeKind kind) const {
        if (manifest_.rules.latenessIsFixed)
            throw InputError(
                "this folder does not hold the late policy; run `assay grade` on it first");
        if (!manifest_.rules.late)
            throw InputError("the rubric has no late policy; add 'late' to it");
        return {.kind = kind, .removed = isBlank("value")};
    }

    void extend() {
        Change made = lateChange(ChangeKind::Extension);
        if (!made.removed) made.text = typedTime(form_["value"]);
        batch_.add(student(), made);
    }

    // As the page showed them, since a regrade may have numbered them anew.
    Strings shownAttempts(const StudentWork& work) const {
        return isBlank("attempts") ? attemptIdsOf(work) : split(form_["attempts"], " ");
    }

    void countDays() {
        Change made = lateChange(ChangeKind::DaysLate);
        if (!made.removed) made.number = typedCount(form_["value"], 0, 1000);
        const StudentWork work = reviewed_.workOf(student().key());
        const Strings ids = attemptIdsOf(work);
        if (shownAttempts(work) != ids)
            throw OutdatedPage(
                "their attempts have changed meanwhile; look at them, and save again");
        if (work.attemptForDays > 0) made.answer = ids.at(work.attemptForDays - 1);
        for (const DaysLate& count : work.decided.counts) {
            if (count.change && count.attempt == work.attemptForDays &&
                count.change->slot() != made.slot())
                takeBack(*count.change);
        }
        batch_.add(student(), made);
    }

    void chooseAttempt() {
        Change made{.kind = ChangeKind::Attempt, .removed = isBlank("value")};
        if (!made.removed) {
            const Strings ids = shownAttempts(reviewed_.workOf(student().key()));
            made.number = typedCount(form_["value"], 1, std::ssize(ids));
            made.answer = ids[made.number - 1];
        }
        batch_.addForTeam(student(), made);
    }

    void markAsSeen() {
        const Strings ids = split(form_["reasons"], " ");
        for (const Doubt& shown : student().reasons) {
            if (has(ids, shown.id()))
                batch_.add(student(), {.kind = ChangeKind::Seen, .doubt = shown});
        }
    }

    void keepOutdated() {
        const Change now = change(ChangeKind::Comment);
        const std::vector<Change> outdated = outdatedChanges(log(), now.problem, now.answer);
        for (Change made : outdated) {
            if (made.answer != std::ranges::max_element(outdated, {}, &Change::at)->answer)
                continue;
            made.answer = now.answer;
            made.group.clear();
            batch_.addForTeam(student(), made);
        }
        // A comment whose line has gone is kept as one on the whole answer.
        for (const auto& [made, carried] : earlierComments(now.problem)) {
            if (carried) continue;
            Change kept = now;
            kept.item = made.id;
            kept.text = made.text;
            batch_.addForTeam(student(), kept);
        }
    }

    void changeGroup() {
        const std::vector<MarkingGroup> groups = groupsOf(reviewed_);
        const MarkingGroup* group = findBy(groups, &MarkingGroup::id, form_["group"]);
        if (group == nullptr)
            throw OutdatedPage("that group has changed meanwhile; look at it again");
        Change made{.kind = ChangeKind::Comment, .problem = group->problem, .group = group->label};
        std::vector<Change> changes;
        if (!isBlank("criterion")) {
            made.criterion = criterion().id;
            if (!made.criterion.starts_with(made.problem + "."))
                throw InputError("choose a criterion of " + made.problem);
            if (!isBlank("points")) {
                changes.emplace_back(made).kind = ChangeKind::Points;
                readPoints(criterion(), changes.back());
            }
        } else {
            if (!isBlank("points")) made.points = typedNumber(form_["points"]);
            if (made.points) made.kind = ChangeKind::Adjustment;
        }
        made.item = batch_.id();  // so that it stands beside each member's own comment
        if (changes.empty() || !isBlank("text")) changes.emplace_back(made).text = reason();
        for (const ClassMember* member : group->members) {
            for (Change& each : changes) {
                each.answer = member->answers.at(group->problem);
                batch_.add(*member, each);
            }
            if (changes[0].kind == ChangeKind::Points) takeOffDeductions(*member, changes[0]);
        }
    }

    // A group's points are each member's mark, whatever they had.
    void takeOffDeductions(const ClassMember& member, const Change& points) {
        for (Change made : manifest_.marks.of(member.key()).inForce()) {
            if (made.kind != ChangeKind::Deduction || made.topic() != points.topic()) continue;
            made.removed = true;
            made.group = points.group;
            batch_.add(member, made);
        }
    }

    void undo() {
        bool isOfStudents = false;
        for (const ClassMember& member : reviewed_.members()) {
            const Change* made =
                findBy(manifest_.marks.of(member.key()).all(), &Change::id, form_["item"]);
            if (made == nullptr || made->kind == ChangeKind::Undo) continue;
            batch_.add(member, {.kind = ChangeKind::Undo, .item = made->id});
            isOfStudents = true;
        }
        // A new deduction stays when its first use is undone, as others may have it by now.
        const Change* edit = findBy(manifest_.marks.definitions.all(), &Change::id, form_["item"]);
        if (!isOfStudents && edit != nullptr && edit->kind == ChangeKind::Definition)
            batch_.define({.kind = ChangeKind::Undo,
                           .problem = edit->problem,
                           .criterion = edit->criterion,
                           .item = edit->id});
    }

    ReviewedClass& reviewed_;
    const Manifest& manifest_;
    const Fields& form_;
    ChangeBatch batch_;
};

}  // namespace

void performAction(ReviewedClass& reviewed, const Fields& form, const std::string& marker) {
    FormAction(reviewed, form, marker).perform();
}

std::size_t usesOfDeduction(const Marks& marks, const std::string& criterion,
                            const std::string& id) {
    return std::ranges::count_if(marks.students, [&](const auto& student) {
        const ChangeLog& log = student.second;
        return std::ranges::any_of(log.all(), [&](const Change& change) {
            return change.kind == ChangeKind::Deduction && change.item == id && !change.removed &&
                   change.criterion == criterion && log.latestIn(change.slot()) == &change;
        });
    });
}

std::string handleOf(const Change& change) { return sha256(change.slot()).substr(0, 12); }

Strings attemptIdsOf(const StudentWork& work) {
    Strings ids;
    for (const Attempt& attempt : work.record.student.attempts) {
        if (attempt.origin != Origin::Instructor) ids.push_back(idOf(attempt));
    }
    return ids;
}

}  // namespace assay
