#include "course/roster.hpp"

#include <map>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t sizeLimit = 16 * mebibyte;
constexpr std::size_t titleRowLimit = 30;

enum class Column { Name, First, Last, Id, SisId, Login, Email, Section, Participant };
using Columns = std::map<Column, std::size_t>;

std::string cleanCell(const std::string& raw) {
    std::string cell =
        trim(replaceAll(replaceAll(replaceAll(raw, "\u00a0", " "), "\u200b", ""), "\n", " "));
    while (contains(cell, "  ")) cell = replaceAll(cell, "  ", " ");
    return printableLine(cell);
}

std::string lettersOf(const std::string& heading) {
    std::string letters = foldedName(heading);
    std::erase_if(letters,
                  [](char character) { return !isWordCharacter(character) || character == '_'; });
    return letters;
}

Columns columnsOf(const Strings& row) {
    static const std::map<Column, const char*> headings = {
        {Column::Name,
         "name student fullname studentname displayname vollstandigername nomcomplet "
         "nombrecompleto"},
        {Column::First, "firstname first givenname forename vorname prenom nombre"},
        {Column::Last, "lastname last surname familyname nachname nom apellido apellidos"},
        {Column::Id, "id"},
        {Column::SisId,
         "sisuserid sid studentid idnumber studentnumber studentno orgdefinedid userid "
         "matrikelnummer"},
        {Column::Login, "sisloginid login loginid username user netid github githubusername"},
        {Column::Email, "email emailaddress mail emailadresse courriel"},
        {Column::Section, "section"},
        {Column::Participant, "identifier"}};
    Columns columns;
    for (std::size_t index = 0; index < row.size(); ++index) {
        const std::string heading = lettersOf(cleanCell(row[index]));
        for (const auto& [column, spellings] : headings) {
            if (has(split(spellings, " "), heading)) columns.emplace(column, index);
        }
    }
    return columns;
}

struct Layout {
    char delimiter = ',';
    std::size_t headerRow = 0;
    Columns columns;
};

bool isParticipant(const std::string& cell) {
    static const Pattern pattern(
        R"((?i)(?:partici|partecip|teilnehm|deelnem|deltag|uczestn)\D*\d+)");
    return static_cast<bool>(pattern.matchAll(cleanCell(cell)));
}

// The header is the row, under any delimiter, with the most headings that are known.
Layout findLayout(const std::string& text) {
    Layout best;
    std::optional<InputError> unreadable;
    for (const char delimiter : {',', ';', '\t', '|'}) {
        try {
            const Table rows = parseCsv(text, delimiter);
            for (std::size_t row = 0; row < std::min(rows.size(), titleRowLimit); ++row) {
                Columns columns = columnsOf(rows[row]);
                // A worksheet's headings follow the site's language, but its first two columns are
                // fixed.
                if (row + 1 < rows.size() && rows[row].size() > 2 &&
                    isParticipant(rows[row + 1][0]) && !isParticipant(rows[row][0])) {
                    std::erase_if(columns, [](const auto& column) { return column.second == 0; });
                    columns[Column::Participant] = 0;
                    columns.emplace(Column::Name, 1);
                }
                if (columns.size() > best.columns.size()) best = {delimiter, row, columns};
            }
        } catch (const InputError& error) {
            unreadable = error;
        }
    }
    if (unreadable && best.columns.empty()) throw InputError(*unreadable);
    return best;
}

// Undoes what a spreadsheet does to a number that is really a name.
std::string idIn(std::string cell, std::size_t rowNumber) {
    static const Pattern wrapped(R"re((?:'|="|#)(.*?)"?|(\d+)[.,]0+)re");
    static const Pattern grouped(R"(\d{1,3}(?:[, .']\d{3})+)");
    static const Pattern rounded(R"(\d[.,]\d+[eE]\+\d+)");
    if (rounded.matchAll(cell)) {
        throw InputError(
            format("row {}: a spreadsheet has rounded the id {}; format that column as text and "
                   "export it again",
                   rowNumber, cell));
    }
    if (grouped.matchAll(cell))
        std::erase_if(cell, [](char character) { return !isDigit(character); });
    const Match match = wrapped.matchAll(cell);
    return match ? match[1] + match[2] : cell;
}

Identity identityIn(const Strings& row, const Columns& columns, Lms lms, std::size_t rowNumber) {
    const auto cell = [&](Column column) {
        const auto found = columns.find(column);
        const std::string value = found != columns.end() && found->second < row.size()
                                      ? cleanCell(row[found->second])
                                      : "";
        return isOneOf(lowerCase(value), {"-", "n/a", "#n/a", "null"}) && column != Column::Last
                   ? ""
                   : value;
    };
    Identity student;
    student.name = cell(Column::Name);
    if (student.name.empty() ||
        (columns.contains(Column::First) && !contains(student.name, cell(Column::First)))) {
        student.name = trim(cell(Column::First) + " " +
                            (columns.contains(Column::Last) ? cell(Column::Last) : student.name));
    }
    student.sisId = idIn(cell(Column::SisId), rowNumber);
    std::string& plainId = lms == Lms::Canvas ? student.lmsId : student.sisId;
    if (plainId.empty()) plainId = idIn(cell(Column::Id), rowNumber);
    if (lms == Lms::Moodle) student.lmsId = participantId(cell(Column::Participant));
    student.login = idIn(cell(Column::Login), rowNumber);
    student.email = cell(Column::Email);
    student.section = cell(Column::Section);
    return student;
}

Worksheet worksheetOf(Table rows, std::size_t identifierColumn) {
    Worksheet worksheet{std::move(rows), identifierColumn, 0, std::nullopt};
    const Strings& header = worksheet.rows[0];
    const auto grade = std::ranges::find_if(header, [](const std::string& heading) {
        return isOneOf(lettersOf(heading), {"grade", "bewertung", "note", "calificacion",
                                            "valutazione", "cijfer", "nota", "ocena"});
    });
    // In any language, the maximum follows the grade, and is the only column of numbers like 30.00.
    static const Pattern maximum(R"(\d+[.,]\d\d+|\d+)");
    for (std::size_t column = header.size();
         column-- > 1 && !worksheet.maximumColumn && worksheet.rows.size() > 1;) {
        const bool placed =
            grade == header.end() || column == static_cast<std::size_t>(grade - header.begin()) + 1;
        if (placed && column < worksheet.rows[1].size() &&
            maximum.matchAll(cleanCell(worksheet.rows[1][column])))
            worksheet.maximumColumn = column;
    }
    if (grade == header.end() && !worksheet.maximumColumn) {
        throw InputError(
            "this Moodle worksheet has no Grade column; download it again, with the assignment "
            "graded by points");
    }
    worksheet.gradeColumn =
        grade != header.end() ? grade - header.begin() : *worksheet.maximumColumn - 1;
    return worksheet;
}

auto fieldsOf(const Identity& student) {
    return std::tie(student.name, student.lmsId, student.sisId, student.login, student.email);
}

void addStudent(Roster& roster, const Identity& student, std::size_t rowNumber) {
    const bool onlyName = (student.lmsId + student.sisId + student.login + student.email).empty();
    const bool notAPerson =
        isOneOf(lowerCase(student.name), {"points possible", "student, test", "test student"}) ||
        (onlyName && isOneOf(lettersOf(student.name), {"", "total", "totals", "average", "count"}));
    if (notAPerson) return;
    for (const Identity& other : roster.students) {
        if (fieldsOf(other) == fieldsOf(student) && !onlyName) return;  // Listed in two sections.
        for (const auto id : {&Identity::lmsId, &Identity::sisId}) {
            if ((student.*id).empty() || student.*id != other.*id) continue;
            throw InputError(format("row {}: {} and {} both have the id {}; correct one of them",
                                    rowNumber, other.name, student.name, student.*id));
        }
    }
    roster.students.push_back(student);
}

Roster parseRoster(const std::string& text, const std::string& assignmentTitle) {
    if (text.starts_with("PK\x03\x04") || text.starts_with("ÐÏ"))
        throw InputError("this is a spreadsheet, not a CSV file; save it as CSV");
    const auto [delimiter, headerRow, columns] = findLayout(text);
    if (columns.size() == columns.count(Column::Section)) {
        throw InputError(
            "no header row was found; it needs a column such as Name, ID, Email or Username");
    }
    Table rows = parseCsv(text, delimiter);
    const Strings header = rows[headerRow];
    Roster roster;
    const auto hasHeading = [&](const char* wanted) {
        return std::ranges::any_of(
            header, [&](const std::string& heading) { return lettersOf(heading) == wanted; });
    };
    if (hasHeading("student") && hasHeading("id") &&
        (hasHeading("sisloginid") || hasHeading("sisuserid")))
        roster.lms = Lms::Canvas;
    if (columns.contains(Column::Participant)) roster.lms = Lms::Moodle;

    Table kept = {header};
    for (std::size_t row = headerRow + 1; row < rows.size(); ++row) {
        if (rows[row] == header || trim(join(rows[row], "")).empty()) continue;
        if (rows[row].size() == 1 && header.size() > 1 && rows[row][0].starts_with('#')) continue;
        if (rows[row].size() > header.size() &&
            !trim(join({rows[row].begin() + static_cast<long>(header.size()), rows[row].end()}, ""))
                 .empty()) {
            throw InputError(format(
                "row {}: has more cells than the header; put quotes around a name that holds '{}'",
                row + 1, delimiter));
        }
        addStudent(roster, identityIn(rows[row], columns, roster.lms, row + 1), row + 1);
        kept.push_back(rows[row]);
    }
    if (roster.students.empty()) throw InputError("lists no students; is this the right file?");
    if (roster.lms == Lms::Moodle)
        roster.worksheet = worksheetOf(kept, columns.at(Column::Participant));
    const Pattern ownColumn("(?i)" + Pattern::literal(assignmentTitle) + R"( \(\d+\))");
    for (const std::string& heading : header) {
        if (roster.lms == Lms::Canvas && ownColumn.matchAll(cleanCell(heading)))
            roster.canvasColumn = cleanCell(heading);
    }
    return roster;
}

}  // namespace

std::string participantId(const std::string& identifier) {
    const std::string text = trim(identifier);
    return text.substr(text.find_last_not_of("0123456789") + 1);
}

Roster readRoster(const fs::path& path, const std::string& assignmentTitle) {
    const std::string text = readUserText(path, sizeLimit);
    try {
        return parseRoster(text, assignmentTitle);
    } catch (const InputError& error) {
        throw InputError(path.string() + ": " + error.what());
    }
}

}  // namespace assay
