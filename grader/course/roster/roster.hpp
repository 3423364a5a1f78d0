#pragma once

#include "course/attempt.hpp"
#include "util/csv.hpp"

namespace assay {

/// Where a Moodle offline grading worksheet keeps what Assay fills in.
struct Worksheet {
    Table rows;  ///< with the header first
    std::size_t identifierColumn = 0;
    std::size_t gradeColumn = 0;
    std::optional<std::size_t> maximumColumn;
    std::optional<std::size_t> feedbackColumn;

    void describe(auto& field) {
        field("rows", rows);
        field("identifier_column", identifierColumn);
        field("grade_column", gradeColumn);
        field("maximum_column", maximumColumn);
        field("feedback_column", feedbackColumn);
    }
};

/// The assignment in an LMS's export, where the marks are to go.
struct Gradebook {
    Lms lms = Lms::None;  ///< none for a plain class list
    std::string column;   ///< its heading; empty if the export has none for it
    std::optional<Rational> maximum;
    bool decimalComma = false;
    std::optional<Worksheet> worksheet;
    bool hasComments = false;  ///< Blackboard's export shows its Feedback to Learner

    void describe(auto& field) {
        field("export", lms);
        field.ifSet(lms == Lms::Canvas || lms == Lms::None ? "canvas_column" : "column", column);
        field("maximum", maximum);
        field.ifSet("decimal_comma", decimalComma);
        field("worksheet", worksheet);
        field.ifSet("has_comments", hasComments);
    }
};

/// What the LMS already holds for one student and this assignment.
struct LmsRecord {
    std::string mark;  ///< as it is written there
    std::optional<Rational> points;
    bool excused = false;
    bool handedIn = false;
    bool isLocked = false;  ///< the LMS will not let an import change the mark
    std::optional<Timestamp> submitted;
    bool isFresh = false;    ///< read in this run, so `submitted` can date this download
    bool isUnknown = false;  ///< the export was not stored, or its column was not found
    std::string unreadableTime;
    std::optional<Timestamp> extension;
    std::string feedback;
    std::string notes;

    void describe(auto& field) {
        field.ifSet("mark", mark);
        field("points", points);
        field.ifSet("excused", excused);
        field.ifSet("handed_in", handedIn);
        field.ifSet("locked", isLocked);
        describeTime(field, "submitted", submitted);
        field.ifSet("unknown", isUnknown);
        field.ifSet("unreadable_time", unreadableTime);
        describeTime(field, "extension", extension);
        field.ifSet("feedback", feedback);
        field.ifSet("notes", notes);
    }
};

struct RosterEntry {
    Identity identity;
    Strings aliases;  ///< further logins and ids
    std::string group;
    LmsRecord record;
    Strings handedInAs;   ///< hand-ins that the instructor has said are theirs
    std::string account;  ///< their key in an inbox

    void describe(auto& field) {
        identity.describe(field);
        field.ifSet("aliases", aliases);
        field.ifSet("group", group);
        field.ifSet("account", account);
        record.describe(field);
    }
};

/// Whether groups are sure to be teams. A class list's column may be of tutorial groups instead.
enum class Grouping { Column, Teams };

inline Strings namesOf(Grouping /*tag*/) { return {"column", "teams"}; }

struct Roster {
    Gradebook gradebook;
    std::vector<RosterEntry> students;
    Grouping grouping = Grouping::Column;
    Strings testStudents;         ///< their LMS ids
    std::string groupHeading;     ///< of the column, if the groups are from one
    bool overrulesInbox = false;  ///< its teams are not those that the inbox was served with

    /// Whether it has a column of groups that are sure to be teams.
    bool hasTeamColumn() const;

    /// Without the gradebook and the students, which a run stores in its own way.
    void describe(auto& field) {
        field("grouping", grouping);
        field.ifSet("test_students", testStudents);
        field.ifSet("overrules_inbox", overrulesInbox);
    }
};

/// Which of an export's columns is the assignment's.
struct ColumnChoice {
    std::string title;
    bool required = false;  ///< it was named with `--column`
    std::string earlier;    ///< the heading that the last run used, which is tried first
};

/// Reads a class list or an LMS's gradebook export, as spreadsheets save them.
Roster readRoster(const fs::path& path, const ColumnChoice& column);
Roster parseRoster(const std::string& text, const ColumnChoice& column);

/// Reads who is in which team. With no roster, the file is the roster too.
void readGroups(const fs::path& path, std::optional<Roster>& roster);

/// Takes every detail that the entry has, but for its key.
void adoptDetails(Identity& identity, const Identity& entry);

/// The digits at the end of a worksheet's "Participant 123".
std::string participantId(const std::string& identifier);

}  // namespace assay
