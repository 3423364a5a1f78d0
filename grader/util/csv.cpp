#include "util/csv.hpp"

#include <algorithm>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

// Appends a quoted field's content, and returns the position of its closing quote.
std::size_t readQuoted(std::string_view text, std::size_t opening, std::string& field) {
    for (std::size_t at = opening + 1; at < text.size(); ++at) {
        if (text[at] == '"' && !text.substr(at).starts_with("\"\"")) return at;
        if (text[at] == '"') ++at;
        field += text[at];
    }
    const auto line = std::count(text.begin(), text.begin() + opening, '\n') + 1;
    throw InputError(format("line {}: a quote is never closed; close it or remove it", line));
}

}  // namespace

Table parseCsv(std::string_view text, char delimiter) {
    Table rows;
    Strings row(1);
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"' && trim(row.back()).empty()) {
            row.back().clear();
            at = readQuoted(text, at, row.back());
        } else if (text[at] == delimiter) {
            row.emplace_back();
        } else if (text[at] == '\n') {
            rows.push_back(std::move(row));
            row = Strings(1);
        } else {
            row.back() += text[at];
        }
    }
    if (row != Strings(1)) rows.push_back(row);
    return rows;
}

std::string writeCsv(const Table& rows, Quoting quoting) {
    std::string text;
    for (Strings row : rows) {
        for (std::string& field : row) {
            // Semicolons and tabs are quoted too: some locales open the file with them as
            // separators.
            if (quoting == Quoting::Always ||
                field.find_first_of(",;\t\"\n") != std::string::npos) {
                field = format("\"{}\"", replaceAll(field, "\"", "\"\""));
            }
        }
        text += join(row, ",") + "\n";
    }
    return text;
}

std::string asSpreadsheetText(std::string_view text) {
    const std::string cell = printableLine(text);
    const std::string start = trim(cell);
    const bool isFormula = start.find_first_of("=+-@") == 0 && start != "-" &&
                           !(start[0] == '-' && isDigits(replaceAll(start.substr(1), ".", "")));
    return isFormula ? "'" + cell : cell;
}

}  // namespace assay
