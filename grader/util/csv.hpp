#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "util/text.hpp"

namespace assay {

using Table = std::vector<Strings>;

/// Splits text into rows. Throws InputError, with the line, for a quote that is never closed.
Table parseCsv(std::string_view text, char delimiter);

enum class Quoting { WhereNeeded, Always };
std::string writeCsv(const Table& rows, Quoting quoting = Quoting::WhereNeeded);

/// Keeps a spreadsheet from running a cell of untrusted text as a formula.
std::string asSpreadsheetText(std::string_view text);

}  // namespace assay
