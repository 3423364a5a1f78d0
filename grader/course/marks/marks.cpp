#include "course/marks/marks.hpp"

#include <algorithm>

#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {

const ChangeLog& Marks::of(const std::string& key) const {
    static const ChangeLog none;
    const auto found = students.find(key);
    return found == students.end() ? none : found->second;
}

Override Marks::overrideFor(const std::string& key) const {
    Override decided;
    for (const Change& change : of(key).inForce()) {
        if (!change.problem.empty()) continue;
        if (change.kind == ChangeKind::Excuse) decided.excused = true;
        if (change.kind == ChangeKind::Extension) decided.extension = parseTimestamp(change.text);

        if (change.kind == ChangeKind::Attempt) {
            decided.attempt = change.number;
            decided.attemptFor = change.answer;
        }
        if (change.kind == ChangeKind::Comment) decided.comment = change.text;
        if (change.kind == ChangeKind::Adjustment)
            decided.adjustments.push_back({"adjustment", change.points.value_or(0), change.text});
    }
    return decided;
}

Doubts Marks::seenFor(const std::string& key) const {
    Doubts reasons;
    for (const Change& change : of(key).inForce()) {
        if (change.doubt) reasons.push_back(*change.doubt);
    }
    return reasons;
}

void Marks::noteAcceptance(const Student& student) {
    const std::string& key = student.identity.key;
    accepted.erase(key);
    if (!student.unmatched) return;
    const Doubts seen = seenFor(key);
    const Doubts& reasons = student.doubts.empty() ? student.flags : student.doubts;
    if (!reasons.empty() &&
        std::ranges::all_of(reasons, [&](const Doubt& one) { return has(seen, one); }))
        accepted.insert(key);
}

std::vector<ListedDeduction> Marks::deductionsOf(const CriterionRule& criterion) const {
    std::vector<ListedDeduction> deductions = criterion.deductions;
    for (const Change& change : definitions.inForce()) {
        if (change.criterion != criterion.id) continue;
        const ListedDeduction defined{change.item, change.text, change.points.value_or(0)};
        ListedDeduction* listed = findBy(deductions, &ListedDeduction::id, change.item);
        if (listed == nullptr && change.answer.empty()) deductions.push_back(defined);
        if (listed != nullptr && change.answer == hashOfListed(*listed)) *listed = defined;
    }
    return deductions;
}

std::string Marks::summarise(const Change& change, const Rules& rules) const {
    if (change.kind != ChangeKind::Deduction) return summaryOf(change);
    std::string text;
    for (const Change& defined : definitions.all()) {
        if (defined.criterion == change.criterion && defined.item == change.item &&
            !defined.removed)
            text = defined.text;
    }
    if (const CriterionRule* rule = findBy(rules.criteria, &CriterionRule::id, change.criterion)) {
        const std::vector<ListedDeduction> listed = deductionsOf(*rule);
        if (const ListedDeduction* current = findBy(listed, &ListedDeduction::id, change.item))
            text = current->text;
    }
    return summaryOf(change, text);
}

void Marks::shareWithinTeams(const std::vector<Student>& members, const ChangeLog& strays) {
    if (students.empty() && strays.all().empty()) return;
    const Parties parties(members);
    std::map<const Parties::Party*, std::vector<Change>> byTeam;
    // A change stays with the team that it was made for. If it names no team, it goes to its
    // student's present one.
    const auto collect = [&](const ChangeLog& log, const Parties::Party* own) {
        for (const Change& change : log.all()) {
            if (!change.isAboutWork()) continue;
            const Parties::Party* team =
                change.team.members.empty() ? own : parties.heirOf(change.team);
            if (team == nullptr) continue;
            byTeam[team].push_back(change);
            for (const Change& undo : log.all()) {
                if (undo.kind == ChangeKind::Undo && undo.item == change.id)
                    byTeam[team].push_back(undo);
            }
        }
    };
    collect(strays, nullptr);
    for (const Student& student : members)
        collect(of(student.identity.key), student.team.empty() ? nullptr : &parties.of(student));
    for (const auto& [team, changes] : byTeam) {
        for (const Student* student : *team) {
            ChangeLog& log = students[student->identity.key];
            const std::vector<Change> own = log.all();
            log.add(changes);
            log.add(own);
        }
    }
}

std::string Marks::hash() const {
    if (students.empty() && definitions.all().empty() && notices.empty()) return "";
    Hasher hasher;
    const auto addLog = [&](const ChangeLog& log) {
        for (const Change& change : log.all())
            hasher
                .add({change.id, change.at, change.by, change.slot(), change.answer, change.text,
                      change.points ? change.points->exact() : "", std::to_string(change.number),
                      change.removed ? "removed" : "", change.replaces})
                .add(change.saw);
    };
    for (const auto& [key, log] : students) {
        hasher.add(key);
        addLog(log);
    }
    addLog(definitions);
    return hasher.add(notices).hex().substr(0, 16);
}

std::string hashOfListed(const ListedDeduction& deduction) {
    return Hasher().add(deduction.text).add(deduction.points.exact()).hex().substr(0, 12);
}

}  // namespace assay
