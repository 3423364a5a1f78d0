// A worksheet's headings follow the site's language, so its columns are known by their order and
// by what they hold: identifier, name, identity fields, status, group, grade, maximum, ..., the
// submission's time, the grade's time, comments.

#include <set>

#include "course/lms/local_time.hpp"
#include "course/roster/cells.hpp"
#include "course/roster/exports.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// The last column in which every row has the same maximum, or the same scale of words.
std::optional<std::size_t> maximumColumnOf(const Table& rows, std::size_t header) {
    static const Pattern decimal(R"(\d+[.,]\d+)");
    const Strings& first = rows[header + 1];
    std::optional<std::size_t> whole;
    for (std::size_t column = first.size(); column-- > 2;) {
        const bool isDecimal = static_cast<bool>(decimal.fullMatch(cleanCell(first[column])));
        const bool isScale = contains(trim(first[column]), "\n") && column + 2 < first.size();
        if (!isDecimal && !isScale && !isDigits(first[column])) continue;
        const auto agrees = [&](const Strings& row) {
            return column >= row.size() || trim(row[0]).empty() || row[column] == first[column] ||
                   row == rows[header];
        };
        if (!std::all_of(rows.begin() + static_cast<long>(header) + 1, rows.end(), agrees))
            continue;
        if (isDecimal) return column;
        if (!whole || !isScale) whole = column;
    }
    return whole;
}

bool looksLikeTime(const std::string& cell) {
    static const Pattern time(R"(.*\d\d?[:.h]\d\d.*)");
    return cell.size() < 100 && time.fullMatch(cell);
}

std::vector<std::size_t> timeColumnsAfter(const Table& rows, std::size_t start) {
    std::vector<std::size_t> columns;
    for (std::size_t column = start + 1; column < rows[0].size(); ++column) {
        const auto holdsTime = [&](const Strings& row) {
            return trim(row[column]) == "-" || looksLikeTime(row[column]);
        };
        if (std::all_of(rows.begin() + 1, rows.end(), holdsTime)) columns.push_back(column);
    }
    return columns;
}

// The status ends with any extension: "No submission - Extension granted until: <date>".
std::optional<Timestamp> extensionIn(const Strings& row, std::size_t gradeColumn) {
    for (std::size_t column = 1; column < gradeColumn; ++column) {
        const Strings parts = split(row[column], " - ");
        for (std::size_t part = 1; part < parts.size(); ++part) {
            if (auto time = parseLocalTime(cleanCell(parts[part]))) return time;
        }
    }
    return std::nullopt;
}

// "Grade can be changed" follows the maximum, or the workflow state after that.
bool isLocked(const Strings& header, const Strings& row, std::size_t maximumColumn) {
    const auto saysNo = [&](std::size_t column) {
        return column < row.size() &&
               isOneOf(foldedName(cleanCell(row[column])),
                       {"no", "non", "nein",   "nee", "nei",    "nej",   "nie",
                        "ne", "nem", "nao",    "nu",  "ei",     "hayir", "нет",
                        "ні", "οχι", "いいえ", "否",  "아니오", "لا",    "לא"});
    };
    if (const auto column = findHeading(header, {"gradecanbechanged"})) return saysNo(*column);
    return !findHeading(header, {"identifier"}) &&
           (saysNo(maximumColumn + 1) || saysNo(maximumColumn + 2));
}

// The Due date column is there only when some students have a date of their own.
void addOwnDueDates(const Table& rows, std::vector<LmsRecord>& records) {
    const auto due = findHeading(rows[0], {"duedate"});
    if (!due) return;
    std::vector<std::optional<Timestamp>> dates(rows.size());
    std::optional<Instant> earliest;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        const auto& date = dates[row] = parseLocalTime(cleanCell(rows[row][*due]));
        if (date) earliest = std::min(date->instant(), earliest.value_or(date->instant()));
    }
    for (std::size_t row = 1; row < rows.size(); ++row) {
        const auto& date = dates[row];
        if (date && date->instant() > earliest && !records[row].extension)
            records[row].extension = date;
    }
}

}  // namespace

bool isWorksheet(const Table& rows, std::size_t header) {
    static const Pattern identifier(R"(([^\d@]+)\d+)");
    static const Pattern knownWord(R"((?i)(?:partici|partecip|teilnehm|deelnem|deltag|uczestn).*)");
    if (header + 1 >= rows.size() || rows[header].size() < 3) return false;
    if (identifier.fullMatch(cleanCell(rows[header][0]))) return false;
    for (std::size_t row = header + 1; row < std::min(rows.size(), header + 3); ++row) {
        const Match known = identifier.fullMatch(cleanCell(rows[row][0]));
        if (known && knownWord.fullMatch(known[1])) return true;
    }
    const Match match = identifier.fullMatch(cleanCell(rows[header + 1][0]));
    // The length of the word tells Moodle's "Participant 11" from an id such as S1001.
    return match && lettersOf(match[1]).size() > 3 && rows[header].size() > 3 &&
           maximumColumnOf(rows, header).has_value();
}

std::vector<LmsRecord> readWorksheet(const Table& rows, Gradebook& gradebook) {
    const Strings& header = rows[0];
    const auto grade = findHeading(header, {"grade", "bewertung", "note", "calificacion",
                                            "valutazione", "cijfer", "nota", "ocena"});
    auto maximum =
        grade ? findHeading(header, {"maximumgrade", "scale"}) : maximumColumnOf(rows, 0);
    if (grade && !maximum) maximum = *grade + 1;
    if (!maximum || *maximum >= header.size()) {
        throw InputError(
            "this Moodle worksheet has no Grade and Maximum grade columns; download it "
            "again, with the assignment graded by points");
    }
    const std::string outOf = cleanCell(rows[1][*maximum]);
    gradebook.maximum = numberIn(outOf);
    gradebook.decimalComma = hasDecimalComma(outOf);
    if (gradebook.maximum.value_or(0) <= 0) {
        throw InputError(
            format("the assignment is out of '{}' ({}), so marks cannot be scaled to it; "
                   "grade it by points in Moodle, and download the worksheet again",
                   shorten(outOf, 80), cleanCell(header[*maximum])));
    }
    Worksheet& sheet =
        gradebook.worksheet.emplace(Worksheet{rows, 0, grade.value_or(*maximum - 1), maximum});
    auto submitted = findHeading(header, {"lastmodifiedsubmission"});
    sheet.feedbackColumn = findHeading(header, {"feedbackcomments"});
    if (!findHeading(header, {"identifier"})) {
        const std::vector<std::size_t> times = timeColumnsAfter(rows, *maximum);
        if (times.size() > 1) submitted = times[0];
        if (!times.empty() && times.back() + 1 < header.size() && !sheet.feedbackColumn)
            sheet.feedbackColumn = header.size() - 1;
    }
    const auto status = findHeading(header, {"status"});

    std::vector<LmsRecord> records(rows.size());
    for (std::size_t row = 1; row < rows.size(); ++row) {
        LmsRecord& record = records[row];
        if (numberIn(rows[row][*maximum]) != gradebook.maximum) {
            throw InputError(
                format("{} has another maximum than the first row; download the worksheet again",
                       cleanCell(rows[row][0])));
        }
        const std::string mark = cleanCell(rows[row][sheet.gradeColumn]);
        if (mark != "-") record.mark = mark;
        record.points = numberIn(record.mark);
        record.isLocked = isLocked(header, rows[row], *maximum);
        record.extension = extensionIn(rows[row], sheet.gradeColumn);
        const std::string time = submitted ? cleanCell(rows[row][*submitted]) : "";
        const bool hasTime = !isOneOf(time, {"", "-"});
        const std::string state = status ? lettersOf(rows[row][*status]) : "";
        record.handedIn =
            hasTime ? !state.starts_with("nosubmission") : state.starts_with("submitted");
        if (hasTime) record.submitted = parseLocalTime(time);
        if (hasTime && !record.submitted) record.unreadableTime = time;
    }
    addOwnDueDates(rows, records);
    for (LmsRecord& record : records) {
        if (record.extension) record.extension->hasSeconds = false;
    }
    return records;
}

void findWorksheetGroups(Roster& roster, const Strings& folderNames) {
    const auto hasGroup = [](const RosterEntry& entry) { return !entry.group.empty(); };
    if (!roster.gradebook.worksheet || std::ranges::any_of(roster.students, hasGroup)) return;
    const Worksheet& sheet = *roster.gradebook.worksheet;
    std::set<std::string> names;
    for (const std::string& name : folderNames) names.insert(lettersOf(name));
    for (const RosterEntry& entry : roster.students) names.erase(lettersOf(entry.identity.name));
    for (std::size_t column = sheet.gradeColumn; !names.empty() && column-- > 2;) {
        const auto isNamed = [&](const Strings& row) {
            return names.contains(lettersOf(row[column]));
        };
        if (std::none_of(sheet.rows.begin() + 1, sheet.rows.end(), isNamed)) continue;
        std::map<std::string, std::string> groups;
        for (const Strings& row : sheet.rows)
            groups[participantId(row[0])] = cleanCell(row[column]);
        for (RosterEntry& entry : roster.students) entry.group = groups[entry.identity.lmsId];
        roster.grouping = Grouping::Teams;
        return;
    }
}

std::string participantId(const std::string& identifier) {
    const std::string text = cleanCell(identifier);
    return text.substr(text.find_last_not_of("0123456789") + 1);
}

}  // namespace assay
