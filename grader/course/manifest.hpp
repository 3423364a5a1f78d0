#pragma once

#include "course/marks/marks.hpp"

namespace assay {

/// Which share of a class a run grades.
struct Shard {
    unsigned number = 1;
    unsigned count = 1;

    /// Depends on the key alone, so a student keeps their share when others join the class.
    bool holds(const std::string& studentKey) const;
    bool operator==(const Shard&) const = default;
};

/// A mark that was put in an import file, as a share of the maximum.
struct Exported {
    Rational share;

    void describe(auto& field) { field("share", share); }
};

/// What a flag said to write as `for`, beside `confirmed`, and the doubts which that accepts.
struct ConfirmationOffer {
    std::string hash;
    Doubts doubts;

    void describe(auto& field) {
        field("for", hash);
        field("doubts", doubts);
    }
};

/// The attempt, answer or maximum that a decision which names none was found to be about.
struct Pin {
    std::int64_t value = 0;  ///< as decided; another is a new decision
    std::string attempt;     ///< its id

    void describe(auto& field) {
        field("value", value);
        field("for", attempt);
    }
};

/// What runs have learnt about one student that the next cannot work out again.
struct StudentHistory {
    std::string key;
    std::string listedKey;
    std::map<std::string, std::string> answers;  ///< the hash last shown for each problem
    std::vector<GivenMark> marks;                ///< each with the hash that it was given for
    std::vector<Exported> exported;              ///< tells our marks in the LMS from a person's
    Doubts doubts;  ///< those last shown or, once `confirmed`, those that were accepted
    bool confirmed = false;
    bool teamIsGuarded = false;  ///< an import could put this mark over a team-mate's
    Doubts exportFlags;          ///< how the LMS will treat the mark
    Doubts raised;               ///< the doubts that a marker can accept; not stored
    std::optional<ConfirmationOffer> offer;
    std::optional<Rational> total;  ///< the mark last shown
    std::string team;
    Strings attempts;                 ///< the ids of those last shown
    std::string counted;              ///< the id of the one that counted then
    std::map<std::string, Pin> pins;  ///< by the overrides' key, or a change's id
    bool wasShown = false;            ///< some run has given a result; not stored

    void describe(auto& field) {
        field("student", key);
        field("listed_as", listedKey);
        field.ifSet("answers", answers);
        field.ifSet("marks", marks);
        field.ifSet("exported", exported);
        describeDoubts(field, "doubts", doubts);
        field.ifSet("confirmed", confirmed);
        field.ifSet("team_is_guarded", teamIsGuarded);
        describeDoubts(field, "export_flags", exportFlags);
        field("offer", offer);
        field("total", total);
        field.ifSet("team", team);
        field.ifSet("attempts", attempts);
        field.ifSet("counted", counted);
        field.ifSet("pins", pins);
    }
};

/// OUT/run.json: with the records, all that the class's outputs are made from.
struct Manifest {
    static constexpr int currentFormat = 2;

    int format = currentFormat;
    std::string title;
    Shard shard;
    std::string inputsHash;  ///< equal for the shares of one run
    Strings replaced;        ///< the `contentsOf` earlier runs that this one no longer has
    Lms download = Lms::None;
    Lms ids = Lms::None;  ///< whose ids the students' `lms_id` are
    Strings students;
    Strings stale;  ///< those whose record is kept from an earlier run
    Strings unassigned;
    Strings addedUnassigned;  ///< those of them that came with another batch
    Strings unmatched;        ///< students, of any share, whose work may be somebody else's
    Gradebook gradebook;
    std::optional<Roster> roster;  ///< only its settings; each student has their own entry
    bool replacesLmsMarks = false;
    bool isIndividual = false;  ///< `--individual` was given
    bool scalesPart = false;    ///< `--scale-part` was given
    Rules rules;
    /// The last run's, of each criterion that has another maximum now; not stored.
    std::map<std::string, Rational> formerMaxima;
    Overrides overrides;
    Strings namedOverrides;  ///< the files given with `--overrides`, for later runs
    std::optional<EditedOverrides> editedOverrides;
    Marks marks;            ///< not stored here, but in marks/
    std::string marksHash;  ///< of those that the outputs were made with
    bool atDueTime = false;
    bool ranAfterDue = false;
    std::vector<Student> absent;  ///< who have no record
    std::vector<StudentHistory> history;
    Strings notices;
    std::map<std::string, std::string>
        files;  ///< the hash of each of the class's files, as written

    /// What markers decided for a student, and over that what the overrides say.
    Override decidedFor(const std::string& key) const;

    /// Whether any work belongs to nobody, so that no missing student's zero is sure.
    bool hasLooseWork() const;

    void describe(auto& field) {
        field("format", format);
        field("title", title);
        field("shard", shard.number);
        field("shards", shard.count);
        field("inputs", inputsHash);
        field.ifSet("replaced", replaced);
        field("download", download);
        field("gradebook", ids);
        field("students", students);
        field.ifSet("stale", stale);
        field("unassigned", unassigned);
        field.ifSet("added_unassigned", addedUnassigned);
        field.ifSet("unmatched", unmatched);
        gradebook.describe(field);
        field("roster", roster);
        field.ifSet("replace_marks", replacesLmsMarks);
        field.ifSet("individual", isIndividual);

        field.ifSet("scale_part", scalesPart);
        field("rules", rules);
        field("overrides", overrides);
        field.ifSet("named_overrides", namedOverrides);
        field("edited_overrides", editedOverrides);
        field.ifSet("marks_hash", marksHash);
        field.ifSet("at_due_time", atDueTime);
        field.ifSet("ran_after_due", ranAfterDue);
        field.ifSet("absent", absent);
        field.ifSet("history", history);
        field.ifSet("notices", notices);
        field.ifSet("files", files);
    }
};

/// Empty if the folder has none. One from a newer Assay is an InputError.
std::optional<Manifest> readManifest(const fs::path& folder);
void writeManifest(const fs::path& folder, const Manifest& manifest);

}  // namespace assay
