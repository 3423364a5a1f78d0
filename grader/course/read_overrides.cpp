#include "course/directory.hpp"
#include "course/overrides.hpp"
#include "course/roster/names.hpp"
#include "rubric/yaml_file.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

Directory::Found requireStudent(YamlFile& file, const YamlNode& name, const Directory& directory,
                                const std::vector<Student>& students) {
    Directory::Found found = directory.find(name.text);
    if (found.isTeam || found.students.size() == 1) return found;
    Strings keys;
    for (std::size_t index = 0; index < students.size(); ++index) {
        if (found.students.empty() || has(found.students, index))
            keys.push_back(students[index].identity.key);
    }
    file.fault(name.position,
               found.students.empty()
                   ? format("'{}' is not in this class; {}", name.text, suggest(name.text, keys))
                   : format("'{}' could be {}; write one of those", name.text, join(keys, " or ")));
    return {};
}

void readGivenMarks(YamlFile& file, const YamlMap& owner, const std::string& section,
                    const Rules& rules, Override& decided) {
    const YamlNode* node = owner.find(section);
    if (node == nullptr) return;
    Strings ids;
    for (const CriterionRule& criterion : rules.criteria) ids.push_back(criterion.id);
    const YamlMap map(file, *node, ids);
    for (const auto& [key, value] : map.entries()) {
        if (value->kind == YamlNode::Kind::Null) continue;
        const CriterionRule& criterion = *findBy(rules.criteria, &CriterionRule::id, key->text);
        GivenMark mark{key->text};
        if (value->kind == YamlNode::Kind::Map) {
            const YamlMap details(file, *value, Strings{"points", "comment", "for"});
            details.require("points", "1");
            mark = {key->text, details.points("points").value_or(0),
                    details.text("comment").value_or(""), details.text("for").value_or("")};
        } else {
            mark.points = map.points(key->text).value_or(0);
        }
        if (mark.points > criterion.points) {
            file.fault(value->position,
                       format("{} is worth {} at most; give a bonus as an adjustment", key->text,
                              criterion.points.exact()));
        }
        if (section == "manual" && !criterion.manual && !rules.latenessIsFixed) {
            file.fault(
                key->position,
                format("{} is marked automatically; to replace its points, put it under 'criteria'",
                       key->text));
        } else if (findBy(decided.marks, &GivenMark::criterion, key->text) != nullptr) {
            file.fault(key->position, format("{} is under 'manual' too; keep only one", key->text));
        }
        decided.marks.push_back(mark);
    }
}

fs::path findCorrection(const YamlMap& map, const fs::path& overridesFile,
                        const std::string& typed) {
    const fs::path beside = overridesFile.parent_path() / typed;
    if (!fs::exists(beside) && !fs::exists(typed)) {
        map.fault("submission",
                  format("there is no {} beside this file or in the working folder; check the path",
                         typed));
    } else if (fs::exists(beside) && fs::exists(typed) && !fs::equivalent(beside, typed)) {
        map.fault(
            "submission",
            format("{} is both beside this file and in the working folder; write the whole path",
                   typed));
    }
    return fs::exists(beside) ? beside : fs::path(typed);
}

Strings claimsIn(const YamlMap& map) {
    Strings claims;
    for (const YamlNode* claim : map.list("handed_in_as")) claims.push_back(claim->text);
    return claims;
}

// `key: 2`, or `key: {unit: 2, for: ID}` with the id of the attempt that is meant.
std::pair<std::optional<std::int64_t>, std::string> readCountFor(YamlFile& file, const YamlMap& map,
                                                                 const char* key, const char* unit,
                                                                 std::int64_t least,
                                                                 std::int64_t most) {
    const YamlNode* node = map.find(key);
    if (node == nullptr || node->kind != YamlNode::Kind::Map)
        return {map.integer(key, least, most), ""};
    const YamlMap details(file, *node, Strings{unit, "for"});
    details.require(unit, "1");
    return {details.integer(unit, least, most), details.text("for").value_or("")};
}

Override readOverride(YamlFile& file, const fs::path& path, const YamlMap& map,
                      const Rules& rules) {
    Override decided;
    decided.extension = map.time("extension");
    std::tie(decided.daysLate, decided.daysLateFor) =
        readCountFor(file, map, "days_late", "days", 0, 1000);
    if (map.find("excused") != nullptr) decided.excused = map.flag("excused");
    if (map.find("confirmed") != nullptr) decided.confirmed = map.flag("confirmed");
    decided.confirmedFor = map.text("for").value_or("");
    if (!decided.confirmedFor.empty()) map.require("confirmed", "true");
    decided.handedInAs = claimsIn(map);
    std::tie(decided.attempt, decided.attemptFor) =
        readCountFor(file, map, "attempt", "number", 1, 100'000);
    decided.submission = map.text("submission").value_or("");
    if (!decided.submission.empty())
        decided.submissionPath = findCorrection(map, path, decided.submission);
    decided.comment = map.text("comment").value_or("");
    if ((decided.extension || decided.daysLate) && !rules.late && !rules.latenessIsFixed) {
        map.fault(decided.extension ? "extension" : "days_late",
                  "the rubric has no late policy; add 'late' to it, or remove this");
    }
    for (const char* section : {"manual", "criteria"})
        readGivenMarks(file, map, section, rules, decided);
    for (const YamlNode* item : map.list("adjustments")) {
        const YamlMap adjustment(file, *item, Strings{"points", "comment"});
        adjustment.require("points", "-1");
        adjustment.require("comment", "the reason, which the student will see");
        decided.adjustments.push_back({"adjustment", adjustment.number("points").value_or(0),
                                       adjustment.text("comment").value_or("")});
    }
    return decided;
}

void checkAgainstWork(const YamlMap& map, const Override& decided, const Override& earlier,
                      const Student& student) {
    // A clone's commits are read later, and make two attempts at most.
    const std::size_t attempts = student.attempts.size() + student.clones();
    if (decided.attempt > attempts && decided.attempt != earlier.attempt &&
        decided.attemptFor.empty()) {
        map.fault("attempt",
                  format("{} made {}; they are numbered from 1, the earliest first",
                         student.identity.key, countOf(student.attempts.size(), "attempt")));
    }
    if (map.find("handed_in_as") != nullptr && !student.listed)
        map.fault("handed_in_as",
                  format("{} is not on the roster; put this under the student who is",
                         student.identity.key));
}

std::vector<std::pair<const YamlNode*, const YamlNode*>> studentEntries(YamlFile& file,
                                                                        const YamlMap& top) {
    const YamlNode* students = top.find("students");
    if (students == nullptr) return {};
    return YamlMap(file, *students, std::nullopt).entries();
}

/// A thing in an entry that is about the work, and not about the person.
struct WorkDecision {
    std::string topic;
    std::string value;
    Override part;
};

std::vector<WorkDecision> decisionsOnWork(const Override& decided) {
    std::vector<WorkDecision> found;
    if (decided.attempt)
        found.push_back({"attempt",
                         std::to_string(*decided.attempt),
                         {.attempt = decided.attempt, .attemptFor = decided.attemptFor}});
    if (!decided.submission.empty())
        found.push_back(
            {"submission",
             decided.submission,
             {.submission = decided.submission, .submissionPath = decided.submissionPath}});
    for (const GivenMark& mark : decided.marks)
        found.push_back({"mark for " + mark.criterion, mark.points.exact(), {.marks = {mark}}});
    return found;
}

std::optional<std::string> valueOn(const std::string& topic, const Override& decided) {
    for (const WorkDecision& decision : decisionsOnWork(decided)) {
        if (decision.topic == topic) return decision.value;
    }
    return std::nullopt;
}

std::string nameOfDecision(const std::string& key, const WorkDecision& decision) {
    return format("{}: {} {}", key, decision.topic, decision.value);
}

// The team that the member was in when it was first read.
KnownTeam teamMeant(const WorkDecision& decision, const Student& member, const Overrides& earlier) {
    Strings keys = {member.identity.key};
    append(keys, member.formerKeys);
    for (const std::string& key : keys) {
        const auto known = earlier.teams.find(nameOfDecision(key, decision));
        if (known != earlier.teams.end()) return known->second;
    }
    return teamOf(member);
}

/// A thing in a team's entry, so that editing one leaves the others as they were.
struct EntryPart {
    enum class Subject { Work, Members, Remark, Claim };

    std::string topic;
    std::string value;
    Subject subject;

    std::string fingerprint() const { return sha256(topic + "\n" + value).substr(0, 12); }
};

std::vector<EntryPart> partsOf(const Override& decided) {
    using enum EntryPart::Subject;
    std::vector<EntryPart> parts;
    const auto add = [&](const std::string& topic, const Override& part,
                         EntryPart::Subject subject) {
        if (const std::string value = json::write(part); value != json::write(Override()))
            parts.push_back({topic, value, subject});
    };
    add("extension", {.extension = decided.extension}, Members);
    add("days_late", {.daysLate = decided.daysLate}, Members);
    add("excused", {.excused = decided.excused}, Members);
    for (const Adjustment& one : decided.adjustments)
        add("adjustment " + one.comment, {.adjustments = {one}}, Members);
    add("confirmed", {.confirmed = decided.confirmed}, Remark);
    add("comment", {.comment = decided.comment}, Remark);
    for (const std::string& claim : decided.handedInAs) parts.push_back({"claim", claim, Claim});
    for (const WorkDecision& one : decisionsOnWork(decided))
        parts.push_back({one.topic, one.value, Work});
    return parts;
}

// The class as the roster has it. A `handed_in_as` claim changes students' work and keys, so
// neither can tell which team the claim is for.
std::vector<Student> withoutWork(const std::vector<Student>& students) {
    std::vector<Student> people;
    people.reserve(students.size());
    for (const Student& student : students)
        people.push_back({.identity = {student.listedKey()}, .team = student.team});
    noteTeamMates(people);
    return people;
}

/// The entries under teams' names. None passes to other students with the name, and none is lost
/// in silence to a student who leaves.
class TeamEntries {
public:
    TeamEntries(const std::vector<Student>& students, const Parties& parties,
                const Overrides& earlier)
        : students_(students),
          people_(withoutWork(students)),
          parties_(parties),
          listed_(people_),
          earlier_(earlier) {}

    void add(YamlFile& file, const YamlNode& name, const Override& decided, std::size_t member) {
        for (const EntryPart& part : partsOf(decided)) {
            const bool isClaim = part.subject == EntryPart::Subject::Claim;
            const Parties& parties = isClaim ? listed_ : parties_;
            const Student& student = (isClaim ? people_ : students_)[member];
            const std::string place =
                format("{} {}: ", isClaim ? "claim of" : "team", teamKeyOf(name.text));
            const std::string topic = place + split(part.topic, " ")[0] + ": ";
            const KnownTeam *own = nullptr, *namesake = nullptr;
            Strings reached = teamOf(student).members;
            for (const auto& [key, team] : earlier_.teams) {
                // The team may have had the same decision under another team name.
                const bool isSame = key.ends_with(": " + part.fingerprint());
                if (!isSame && !key.starts_with(place)) continue;
                if (!parties.mayGoOnAs(team, parties.of(student))) {
                    if (key.starts_with(place)) namesake = &team;
                    continue;
                }
                if (isSame) own = &team;
                for (const std::string& one :
                     isSame || key.starts_with(topic) ? team.reached : Strings())
                    addOnce(reached, one);
            }
            if (own == nullptr && namesake != nullptr)
                return file.fault(
                    name.position,
                    format(
                        "'{}' was the team of {} when this entry was written, and is another now; "
                        "write it under the present name of the team that it is for, or under its "
                        "members",
                        name.text, join(namesake->members, ", ")));
            KnownTeam team = own != nullptr ? *own : teamOf(student);
            std::ranges::sort(reached);
            team.reached = reached;
            teams_[topic + part.fingerprint()] = team;
            if (isClaim || part.subject == EntryPart::Subject::Remark) continue;
            const Parties::Party* heir = &parties.of(student);
            for (const Student* other : parties.othersConcerned(team, heir))
                left_.emplace_back(other, part.topic);
            if (part.subject == EntryPart::Subject::Work) continue;
            for (const Student* other : parties.membersOutside({reached}, heir))
                left_.emplace_back(other, part.topic);
        }
    }

    /// Leaves in doubt each student who has left, unless the file decides the same topic for them.
    void noteIn(Overrides& written) const {
        written.teams.insert(teams_.begin(), teams_.end());
        for (const auto& [student, topic] : left_) {
            Override& own = written.students[student->identity.key];
            const std::vector<EntryPart> parts = partsOf(own);
            if (findBy(parts, &EntryPart::topic, topic) == nullptr) own.teamIsUnclear = true;
        }
    }

private:
    const std::vector<Student>& students_;
    std::vector<Student> people_;
    const Parties& parties_;
    Parties listed_;
    const Overrides& earlier_;
    std::map<std::string, KnownTeam> teams_;
    std::vector<std::pair<const Student*, std::string>> left_;
};

using MemberEntries = std::vector<std::pair<const YamlNode*, const Student*>>;

// What is written under one member reaches each team-mate for whom the file does not say otherwise,
// and stays with them if that member leaves.
Overrides forTeamMates(YamlFile& file, const MemberEntries& members, const Overrides& written,
                       const Overrides& own, const Overrides& earlier, const Parties& parties) {
    Overrides shared;
    for (const auto& [name, member] : members) {
        const std::string& writer = member->identity.key;
        for (const WorkDecision& decision : decisionsOnWork(own.of(writer))) {
            const KnownTeam team = teamMeant(decision, *member, earlier);
            shared.teams[nameOfDecision(writer, decision)] = team;
            const Parties::Party* heir = parties.heirOf(team);
            if (heir != &parties.of(*member)) {
                shared.students[writer].formerTeam = team.name;
                if (team.name.empty()) shared.students[writer].teamIsUnclear = true;
            }
            for (const Student* other : parties.othersConcerned(team, heir)) {
                if (!valueOn(decision.topic, written.of(other->identity.key)))
                    shared.students[other->identity.key].teamIsUnclear = true;
            }
            if (heir == nullptr) continue;
            for (const Student* mate : *heir) {
                const std::string& key = mate->identity.key;
                if (valueOn(decision.topic, written.of(key))) continue;
                if (valueOn(decision.topic, shared.of(key)).value_or(decision.value) !=
                    decision.value)
                    file.fault(name->position,
                               format("a team-mate has another {}, so that of {} is unclear; write "
                                      "it under '{}'",
                                      decision.topic, key, mate->team.empty() ? key : mate->team));
                shared.students[key].overlay(decision.part);
            }
        }
    }
    return shared;
}

}  // namespace

Overrides OverridesFile::read(const Rules& rules, const std::vector<Student>& students,
                              const Overrides& earlier) const {
    YamlFile file = yaml_;
    const YamlMap top(file, file.root(), Strings{"format", "students", "ignore"});
    top.integer("format", 1, 1);
    Overrides forTeams, own;
    MemberEntries members;
    for (const YamlNode* name : top.list("ignore")) own.ignored.push_back(name->text);
    const auto entries = studentEntries(file, top);
    const std::optional<Directory> directory =
        entries.empty() ? std::nullopt : std::optional<Directory>(students);
    const Parties parties(students);
    TeamEntries teamEntries(students, parties, earlier);
    for (const auto& [name, value] : entries) {
        const auto [found, isTeam] = requireStudent(file, *name, *directory, students);
        const YamlMap map(
            file, *value,
            Strings{"extension", "days_late", "excused", "confirmed", "for", "attempt",
                    "submission", "handed_in_as", "comment", "manual", "criteria", "adjustments"});
        const Override decided = readOverride(file, path_, map, rules);
        if (isTeam) teamEntries.add(file, *name, decided, found[0]);
        for (const std::size_t index : found) {
            const std::string& key = students[index].identity.key;
            if (!isTeam) members.emplace_back(name, &students[index]);
            checkAgainstWork(map, decided, earlier.of(key), students[index]);
            if (!(isTeam ? forTeams : own).students.emplace(key, decided).second)
                file.fault(name->position, format("{} is listed twice; join the two entries", key));
        }
    }
    forTeams.overlay(own);
    forTeams.overlay(forTeamMates(file, members, forTeams, own, earlier, parties));
    teamEntries.noteIn(forTeams);
    file.throwFaults();
    return forTeams;
}

void OverridesFile::addClaimsTo(Roster& roster) const {
    YamlFile file = yaml_;
    std::vector<Student> students;
    std::optional<Directory> directory;
    for (const auto& [name, value] :
         studentEntries(file, YamlMap(file, file.root(), std::nullopt))) {
        const YamlMap map(file, *value, std::nullopt);
        const Strings claims = claimsIn(map);
        if (claims.empty()) continue;
        if (!directory) {
            for (const RosterEntry& entry : roster.students)
                students.push_back({entry.identity, entry, entry.group});
            directory.emplace(students);
        }
        const auto found = directory->find(name->text);
        if (found.students.empty() || (found.students.size() > 1 && !found.isTeam)) {
            file.fault(name->position,
                       "with 'handed_in_as', name the student by an id, login or e-mail address on "
                       "the roster");
            file.throwFaults();
        }
        // One member's hand-in is the whole team's.
        append(roster.students[found.students[0]].handedInAs, claims);
    }
}

}  // namespace assay
