#include "course/roster/roster.hpp"

#include <unordered_map>

#include "course/lms/layouts.hpp"
#include "course/roster/cells.hpp"
#include "course/roster/exports.hpp"
#include "course/roster/match.hpp"
#include "course/roster/roster_table.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t sizeLimit = 16 * mebibyte;

// Undoes what a spreadsheet does to a number that is really a name.
std::string idIn(std::string cell, std::size_t rowNumber) {
    static const Pattern wrapped(R"re((?:'|="|#)(.*?)"?|(\d+)[.,]0+)re");
    static const Pattern grouped(R"(\d{1,3}(?:[, .']\d{3})+)");
    static const Pattern rounded(R"(\d[.,]\d+[eE]\+\d+)");
    if (std::ranges::all_of(cell, isWordCharacter)) return cell;
    if (rounded.fullMatch(cell)) {
        throw InputError(
            format("row {}: a spreadsheet has rounded the id {}; format that column as text and "
                   "export it again",
                   rowNumber, cell));
    }
    if (grouped.fullMatch(cell))
        std::erase_if(cell, [](char character) { return !isDigit(character); });
    const Match match = wrapped.fullMatch(cell);
    return match ? match[1] + match[2] : cell;
}

// GitHub Classroom's identifier is whatever the instructor chose to list. Its `name` is only what
// the student put in their profile.
void addIdentifier(const std::string& identifier, RosterEntry& entry) {
    Identity& student = entry.identity;
    if (identifier.empty()) return;
    entry.aliases.push_back(identifier);
    if (contains(identifier, "@")) {
        if (student.email.empty()) student.email = identifier;
    } else if (contains(identifier, " ") || contains(identifier, ",")) {
        student.name = identifier;
    } else if (student.sisId.empty()) {
        student.sisId = identifier;
    }
}

RosterEntry entryIn(const Strings& row, const Columns& columns, Lms lms, std::size_t rowNumber) {
    const auto cell = [&](Column column) {
        const auto found = columns.find(column);
        if (found == columns.end()) return std::string();
        const std::string value = cleanCell(row[found->second]);
        return isOneOf(lowerCase(value), {"-", "n/a", "#n/a", "null"}) && column != Column::Last
                   ? ""
                   : value;
    };
    const auto id = [&](Column column) { return idIn(cell(column), rowNumber); };
    RosterEntry entry;
    Identity& student = entry.identity;
    student.name = cell(Column::Name);
    if (student.name.empty() ||
        (columns.contains(Column::First) && !contains(student.name, cell(Column::First)))) {
        const std::string last = columns.contains(Column::Last) ? cell(Column::Last) : student.name;
        student.name = lms == Lms::Canvas && !last.empty() && !cell(Column::First).empty()
                           ? last + ", " + cell(Column::First)
                           : trim(cell(Column::First) + " " + last);
    }
    student.sisId = id(Column::SisId);
    student.lmsId = lms == Lms::Moodle ? participantId(cell(Column::Participant))
                    : lms == Lms::Canvas
                        ? id(columns.contains(Column::CanvasId) ? Column::CanvasId : Column::Id)
                        : "";
    if (lms != Lms::Canvas && student.sisId.empty()) student.sisId = id(Column::Id);
    student.login = id(Column::Login);
    if (const std::string github = id(Column::GitHub); !github.empty())
        (student.login.empty() ? student.login : entry.aliases.emplace_back()) = github;
    student.email = cell(Column::Email);
    student.section = cell(Column::Section);
    addIdentifier(id(Column::Identifier), entry);
    entry.group = cell(Column::Group);
    const std::string& number = !student.lmsId.empty()   ? student.lmsId
                                : !student.sisId.empty() ? student.sisId
                                : !student.login.empty() ? student.login
                                                         : student.email;
    student.key = keyOf(student.name, number);
    return entry;
}

bool hasOnlyName(const Identity& student) {
    return student.lmsId.empty() && student.sisId.empty() && student.login.empty() &&
           student.email.empty();
}

bool isTestStudent(const Identity& student, Lms lms) {
    // In other languages than English, Canvas's test student is known by its made-up login.
    static const Pattern madeUp("[0-9a-f]{40}");
    return isOneOf(lowerCase(student.name), {"student, test", "test student"}) ||
           student.login.ends_with("_previewuser") ||
           (lms == Lms::Canvas && student.sisId.empty() && madeUp.fullMatch(student.login));
}

bool isPerson(const Identity& student, Lms lms) {
    if (!hasOnlyName(student)) return true;
    return lms != Lms::Canvas && !isOneOf(lettersOf(student.name), {"", "pointspossible", "total",
                                                                    "totals", "average", "count"});
}

/// Collects the entries, each student once.
class Enrolment {
public:
    explicit Enrolment(std::vector<RosterEntry>& students) : students_(students) {}

    void add(RosterEntry entry, std::size_t rowNumber) {
        const Identity& who = entry.identity;
        const std::string details =
            join({who.name, who.lmsId, who.sisId, who.login, who.email}, "\n");
        const auto [first, isNew] = byDetails_.emplace(details, students_.size());
        if (!isNew && !hasOnlyName(who)) {  // Listed in two sections.
            std::string& group = students_[first->second].group;
            if (!group.empty() && !entry.group.empty() && group != entry.group)
                inTwoGroups = format("row {}: {} is in both {} and {}", rowNumber, who.key, group,
                                     entry.group);
            if (group.empty()) group = entry.group;
            return;
        }
        for (const auto& [id, owners] :
             {std::pair(&who.lmsId, &byLmsId_), std::pair(&who.sisId, &bySisId_)}) {
            if (id->empty() || owners->emplace(*id, who.name).second) continue;
            throw InputError(format("row {}: {} and {} both have the id {}; correct one of them",
                                    rowNumber, owners->at(*id), who.name, *id));
        }
        students_.push_back(std::move(entry));
    }

    std::optional<std::string> inTwoGroups;

private:
    std::vector<RosterEntry>& students_;
    std::unordered_map<std::string, std::size_t> byDetails_;
    std::unordered_map<std::string, std::string> byLmsId_, bySisId_;
};

Roster parseList(const std::string& text, const ColumnChoice& column, Grouping grouping) {
    auto [rows, numbers, columns] = findRosterTable(text);
    if (grouping == Grouping::Teams) {
        if (const auto plural = findHeading(rows[0], {"groups", "teams"}))
            columns.emplace(Column::Group, *plural);
        if (!columns.contains(Column::Group))
            throw InputError(
                "has no Group column; list each student on a row, with their team under Group");
    }
    Roster roster;
    Gradebook& gradebook = roster.gradebook;
    gradebook.lms = columns.contains(Column::Participant) ? Lms::Moodle
                    : columns.contains(Column::CanvasId)  ? Lms::Canvas
                                                          : exporterOf(rows);
    if (column.required && gradebook.lms == Lms::None)
        throw InputError(
            "is not a gradebook export, so --column names nothing in it; leave that out");
    const std::vector<LmsRecord> records =
        gradebook.lms == Lms::Moodle ? readWorksheet(rows, gradebook)
        : gradebook.lms == Lms::None ? std::vector<LmsRecord>(rows.size())
                                     : readExport(rows, column, gradebook);
    roster.grouping = grouping;
    if (columns.contains(Column::Group)) roster.groupHeading = rows[0][columns[Column::Group]];

    Enrolment enrolment(roster.students);
    for (std::size_t row = 1; row < rows.size(); ++row) {
        RosterEntry entry = entryIn(rows[row], columns, gradebook.lms, numbers[row]);
        entry.record = records[row];
        if (isTestStudent(entry.identity, gradebook.lms)) {
            if (!entry.identity.lmsId.empty()) roster.testStudents.push_back(entry.identity.lmsId);
        } else if (isPerson(entry.identity, gradebook.lms)) {
            enrolment.add(std::move(entry), numbers[row]);
        }
    }
    if (grouping == Grouping::Teams && enrolment.inTwoGroups)
        throw InputError(*enrolment.inTwoGroups + "; keep one");
    if (roster.students.empty()) throw InputError("lists no students; is this the right file?");
    return roster;
}

Roster readList(const fs::path& path, const ColumnChoice& column, Grouping grouping) {
    const std::string text = readUserText(path, sizeLimit);
    try {
        return parseList(text, column, grouping);
    } catch (const InputError& error) {
        throw InputError(path.string() + ": " + error.what());
    }
}

}  // namespace

bool Roster::hasTeamColumn() const {
    return !groupHeading.empty() &&
           (gradebook.worksheet || lettersOf(groupHeading).starts_with("team"));
}

void adoptDetails(Identity& identity, const Identity& entry) {
    for (const auto field : {&Identity::name, &Identity::lmsId, &Identity::sisId, &Identity::login,
                             &Identity::email, &Identity::section}) {
        if (!(entry.*field).empty()) identity.*field = entry.*field;
    }
}

Roster parseRoster(const std::string& text, const ColumnChoice& column) {
    return parseList(text, column, Grouping::Column);
}

Roster readRoster(const fs::path& path, const ColumnChoice& column) {
    return readList(path, column, Grouping::Column);
}

void readGroups(const fs::path& path, std::optional<Roster>& roster) {
    Roster groups = readList(path, {}, Grouping::Teams);
    if (!roster) {
        roster = std::move(groups);
        return;
    }
    std::erase_if(groups.students, [](const RosterEntry& member) { return member.group.empty(); });
    std::vector<Sender> members;
    members.reserve(groups.students.size());
    for (const RosterEntry& member : groups.students)
        members.push_back(
            {groups.gradebook.lms, member.identity.key, member.identity, Naming::Person});
    for (RosterEntry& entry : roster->students) entry.group.clear();
    const std::vector<Owner> owners = RosterIndex(*roster).ownersOf(members);
    for (std::size_t member = 0; member < members.size(); ++member) {
        if (owners[member].kind == Owner::Kind::TestStudent) continue;
        if (owners[member].kind != Owner::Kind::Student) {
            throw InputError(format("{}: {} {}", path.string(), members[member].label,
                                    owners[member].kind == Owner::Kind::Unclear
                                        ? "is listed twice, or could be several students; list "
                                          "each once, by id, login or e-mail address"
                                        : "is not on the roster; correct that row, or remove it"));
        }
        roster->students[owners[member].index].group = groups.students[member].group;
    }
    roster->grouping = Grouping::Teams;
}

}  // namespace assay
