#pragma once

#include "course/record.hpp"
#include "course/teams.hpp"
#include "rubric/yaml_file.hpp"

namespace assay {

/// Points that the instructor gives for one criterion, manual or automatic.
struct GivenMark {
    std::string criterion;
    Rational points;
    std::string comment;
    std::string markedFor;  ///< the hash of the answer that it is for, if the instructor says

    void describe(auto& field) {
        field("criterion", criterion);
        field("points", points);
        field.ifSet("comment", comment);
        field.ifSet("for", markedFor);
    }
};

/// What the instructor has decided for one student.
struct Override {
    std::optional<Timestamp> extension;
    std::optional<std::int64_t> daysLate;
    std::optional<bool> excused;
    std::optional<bool> confirmed;  ///< import the mark, in spite of doubts
    std::string confirmedFor;       ///< the hash of those doubts, if the instructor says
    Strings handedInAs;
    std::optional<std::size_t> attempt;
    std::string submission;  ///< corrected files, as the path was typed
    fs::path submissionPath;
    std::string comment;
    std::vector<GivenMark> marks;
    std::vector<Adjustment> adjustments;
    std::string daysLateFor, attemptFor;  ///< the ids of their attempts, if the instructor says
    std::string formerTeam;      ///< one that they have left, whose work some of this is about
    bool teamIsUnclear = false;  ///< a decision on a team that has changed may be meant for them

    /// Adds later decisions. They replace those on the same thing, and an adjustment replaces one
    /// with the same comment.
    void overlay(const Override& later);

    void describe(auto& field) {
        describeTime(field, "extension", extension);
        field("days_late", daysLate);
        field.ifSet("days_late_for", daysLateFor);
        field("excused", excused);
        field("confirmed", confirmed);
        field.ifSet("for", confirmedFor);
        field.ifSet("handed_in_as", handedInAs);
        field("attempt", attempt);
        field.ifSet("attempt_for", attemptFor);
        field.ifSet("submission", submission);
        field.ifSet("comment", comment);
        field.ifSet("marks", marks);
        field.ifSet("adjustments", adjustments);
        field.ifSet("former_team", formerTeam);
        field.ifSet("team_is_unclear", teamIsUnclear);
    }
};

struct Overrides {
    std::map<std::string, Override> students;  ///< by key
    Strings ignored;                           ///< files that are nobody's work
    /// Which team each member's decision on work, and each team's entry, was first read for.
    std::map<std::string, KnownTeam> teams;

    const Override& of(const std::string& key) const;
    void overlay(const Overrides& later);

    void describe(auto& field) {
        field("students", students);
        field.ifSet("ignored", ignored);
        field.ifSet("known_teams", teams);
    }
};

/// The overrides file that a run read last, so that a review can follow edits to it.
struct EditedOverrides {
    std::string path;   ///< absolute, or within the output folder
    std::string hash;   ///< of its text, when it was read
    Overrides beneath;  ///< from earlier files, or from shares

    void describe(auto& field) {
        field("path", path);
        field("hash", hash);
        field("beneath", beneath);
    }
};

/// The file that a first run leaves for the instructor to fill in.
std::string blankOverrides();
/// A missing file counts as the blank one, so that a first run and a second record the same.
std::string hashOfOverrides(const fs::path& file);

/// An overrides file. It is parsed once, and consulted before and after hand-ins are matched.
class OverridesFile {
public:
    explicit OverridesFile(const fs::path& path) : path_(path), yaml_(path) {}

    /// Only its `handed_in_as` keys, which are needed before anyone is matched.
    void addClaimsTo(Roster& roster) const;

    /// Naming nobody, or somebody ambiguously, is an InputError. So is an attempt that was never
    /// made, unless `earlier` chose it too, as attempts may have gone since.
    Overrides read(const Rules& rules, const std::vector<Student>& students,
                   const Overrides& earlier = {}) const;

private:
    fs::path path_;
    YamlFile yaml_;  ///< each pass collects its faults in a copy
};

}  // namespace assay
