#pragma once

#include <map>

#include "util/csv.hpp"

namespace assay {

enum class Column {
    Name,
    First,
    Last,
    Id,
    SisId,
    CanvasId,
    Login,
    GitHub,
    Email,
    Identifier,
    Section,
    Group,
    Participant
};
using Columns = std::map<Column, std::size_t>;

/// The part of a CSV file that lists people, without titles, empty rows or repeated headers.
struct RosterTable {
    Table rows;                        ///< with the header first, and all of its length
    std::vector<std::size_t> numbers;  ///< of each row in the file, from 1
    Columns columns;
};

/// Finds the delimiter and the header. Text in which there is none is an InputError.
RosterTable findRosterTable(const std::string& text);

}  // namespace assay
