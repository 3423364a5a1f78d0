#include "course/roster/roster_table.hpp"

#include <algorithm>
#include <set>

#include "course/roster/cells.hpp"
#include "course/roster/exports.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t titleRowLimit = 30;

Columns columnsOf(const Strings& row) {
    static const std::map<std::string, Column> headings = [] {
        const std::map<Column, const char*> spellings = {
            {Column::Name,
             "name student fullname studentname displayname member vollstandigername nomcomplet "
             "nombrecompleto"},
            {Column::First, "firstname first givenname forename vorname prenom nombre"},
            {Column::Last, "lastname last surname familyname nachname nom apellido apellidos"},
            {Column::Id, "id"},
            {Column::SisId,
             "sisuserid sid studentid idnumber studentnumber studentno orgdefinedid userid "
             "matrikelnummer"},
            {Column::CanvasId, "canvasuserid"},
            {Column::Login,
             "sisloginid login loginid username user netid benutzername nombredeusuario"},
            {Column::GitHub, "github githubusername githublogin"},
            {Column::Email, "email emailaddress mail emailadresse courriel"},
            {Column::Identifier, "identifier rosteridentifier"},
            {Column::Section, "section"},
            {Column::Group,
             "group groupname groupcode team teamname gruppe groupe grupo gruppo groep"}};
        std::map<std::string, Column> bySpelling;
        for (const auto& [column, words] : spellings) {
            for (const std::string& word : split(words, " ")) bySpelling[word] = column;
        }
        return bySpelling;
    }();
    Columns columns;
    for (std::size_t index = 0; index < row.size(); ++index) {
        const auto known = headings.find(lettersOf(cleanCell(row[index].substr(0, 100))));
        if (known != headings.end()) columns.emplace(known->second, index);
    }
    return columns;
}

// A worksheet is known by its first column, which somebody may have moved.
void putIdentifierFirst(Table& rows, std::size_t header) {
    const std::size_t column = findHeading(rows[header], {"identifier"}).value_or(0);
    for (std::size_t row = header; column > 0 && row < rows.size(); ++row) {
        const auto cell = rows[row].begin() + static_cast<long>(std::min(column, rows[row].size()));
        if (cell != rows[row].end()) std::rotate(rows[row].begin(), cell, cell + 1);
    }
}

void addWorksheetColumns(const Table& rows, std::size_t header, Columns& columns) {
    const auto isFirst = [](const auto& column) { return column.second == 0; };
    const auto first = std::ranges::find_if(columns, isFirst);
    const bool isOtherList =
        first != columns.end() && first->first != Column::Id && first->first != Column::Identifier;
    if (isOtherList || !isWorksheet(rows, header)) return;
    std::erase_if(columns, isFirst);
    columns[Column::Participant] = 0;
    // With blind marking the name is left out, and the status comes second.
    std::set<std::string> seconds;
    for (std::size_t row = header + 1; row < rows.size(); ++row) {
        if (rows[row].size() > 1) seconds.insert(rows[row][1]);
    }
    if (!findHeading(rows[header], {"identifier"}) &&
        2 * seconds.size() + header + 1 >= rows.size())
        columns.emplace(Column::Name, 1);
    for (std::size_t column = 2; column < rows[header + 1].size(); ++column) {
        static const Pattern address(R"([^@ ]+@[^@ ]+)");
        if (address.fullMatch(rows[header + 1][column])) columns.emplace(Column::Email, column);
    }
}

struct Layout {
    char delimiter = ',';
    Table rows;
    std::size_t headerRow = 0;
    Columns columns;
};

// The header is the row, under any delimiter, with the most headings that are known.
Layout findLayout(const std::string& text) {
    Layout best;
    std::optional<InputError> unreadable;
    for (const char delimiter : {',', ';', '\t', '|'}) {
        if (delimiter != ',' && !contains(text, {&delimiter, 1})) continue;
        try {
            Table rows = parseCsv(text, delimiter);
            const std::size_t before = best.columns.size();
            for (std::size_t row = 0; row < std::min(rows.size(), titleRowLimit); ++row) {
                putIdentifierFirst(rows, row);
                Columns columns = columnsOf(rows[row]);
                addWorksheetColumns(rows, row, columns);
                if (columns.size() > best.columns.size()) best = {delimiter, {}, row, columns};
            }
            if (best.columns.size() > before) best.rows = std::move(rows);
        } catch (const InputError& error) {
            unreadable = error;
        }
    }
    if (unreadable && best.columns.empty()) throw InputError(*unreadable);
    if (best.columns.size() ==
        best.columns.count(Column::Section) + best.columns.count(Column::Group)) {
        throw InputError(
            "no header row was found; it needs a column such as Name, ID, Email or Username");
    }
    return best;
}

// The header and the rows below it that hold something, with each one's number in the file.
Table tidyRows(Layout& layout, std::vector<std::size_t>& numbers) {
    Table kept = {layout.rows[layout.headerRow]};
    const std::size_t width = kept[0].size();
    numbers = {layout.headerRow + 1};
    for (std::size_t index = layout.headerRow + 1; index < layout.rows.size(); ++index) {
        Strings& row = layout.rows[index];
        if (row == kept[0] || trim(join(row, "")).empty()) continue;
        if (row.size() == 1 && width > 1 && row[0].starts_with('#')) continue;
        if (row.size() > width &&
            !trim(join({row.begin() + static_cast<long>(width), row.end()}, "")).empty()) {
            throw InputError(format(
                "row {}: has more cells than the header; put quotes around a name that holds '{}'",
                index + 1, layout.delimiter));
        }
        row.resize(width);
        const bool isFooter =
            layout.columns.contains(Column::Participant) && participantId(row[0]).empty();
        if (isFooter) continue;
        kept.push_back(std::move(row));
        numbers.push_back(index + 1);
    }
    return kept;
}

}  // namespace

RosterTable findRosterTable(const std::string& text) {
    if (text.starts_with("PK\x03\x04"))
        throw InputError("this is a spreadsheet, not a CSV file; save it as CSV");
    if (text.find('\0') != std::string::npos)
        throw InputError(
            "this is a spreadsheet, or UTF-16 with no byte order mark; save it as CSV in UTF-8");
    Layout layout = findLayout(text);
    RosterTable table{.columns = layout.columns};
    table.rows = tidyRows(layout, table.numbers);
    return table;
}

}  // namespace assay
