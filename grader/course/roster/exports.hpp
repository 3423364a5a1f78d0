#pragma once

#include "course/roster/roster.hpp"

/// What each LMS's export says beyond who is in the class. A table has its header first, and rows
/// of one length.
namespace assay {

/// Whose gradebook export this is; none for a plain class list or a worksheet.
Lms exporterOf(const Table& rows);

/// Finds the assignment's column and its maximum, and gives a record for each row of the table. A
/// maximum that cannot be read, or a column of words, is an InputError.
std::vector<LmsRecord> readExport(const Table& rows, const ColumnChoice& choice,
                                  Gradebook& gradebook);

/// Whether the rows from `header` on are a Moodle grading worksheet, in any language.
bool isWorksheet(const Table& rows, std::size_t header);
/// As `readExport`.
std::vector<LmsRecord> readWorksheet(const Table& rows, Gradebook& gradebook);

/// Where the language hides which column of a worksheet is Group, takes the one that holds the
/// names of a download's folders.
void findWorksheetGroups(Roster& roster, const Strings& folderNames);

}  // namespace assay
