#pragma once

#include "course/download.hpp"
#include "util/csv.hpp"

namespace assay {

/// Where a Moodle offline grading worksheet keeps what Assay fills in.
struct Worksheet {
    Table rows;  ///< with the header first
    std::size_t identifierColumn = 0;
    std::size_t gradeColumn = 0;
    std::optional<std::size_t> maximumColumn;

    void describe(auto& field) {
        field("rows", rows);
        field("identifier_column", identifierColumn);
        field("grade_column", gradeColumn);
        field("maximum_column", maximumColumn);
    }
};

struct Roster {
    Lms lms = Lms::None;  ///< whose own ids `lmsId` holds
    std::vector<Identity> students;
    std::optional<Worksheet> worksheet;
    std::string
        canvasColumn;  ///< in a Canvas export, the heading of the assignment with this title
};

/// Reads a class list or an LMS's gradebook export, as spreadsheets save them.
Roster readRoster(const fs::path& path, const std::string& assignmentTitle);

/// The digits at the end of a worksheet's "Participant 123".
std::string participantId(const std::string& identifier);

/// Gives hand-ins their roster details, flags those that are not on it, and adds a missing
/// hand-in for everyone else.
void matchRoster(const Roster& roster, Download& download);

}  // namespace assay
