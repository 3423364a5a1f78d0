#pragma once

#include "course/download.hpp"
#include "course/roster/roster.hpp"

namespace assay {

/// A row of the gradebook, with the work that counts for it.
struct Student {
    Identity identity;
    std::optional<RosterEntry> listed;
    std::string team;
    std::vector<Attempt> attempts;  ///< the earliest first; none if nothing was handed in
    bool unmatched = false;         ///< the work may be that of somebody who seems to be missing
    bool teamDiffers = false;  ///< members handed in different work, so an attempt must be chosen
    Doubts flags;
    Doubts doubts;       ///< these withhold the mark until the instructor confirms it
    Strings formerKeys;  ///< in earlier runs, such as under another name; the latest first
    Strings teamMates;   ///< their keys, whichever share they are in

    /// What the roster alone would call them, which holds whether or not they hand in.
    const std::string& listedKey() const { return (listed ? listed->identity : identity).key; }

    /// How many of the attempts are the working files of a clone in this run's download.
    std::size_t clones() const {
        return std::ranges::count_if(attempts,
                                     [](const Attempt& attempt) { return !attempt.clone.empty(); });
    }

    /// Blank for a student who is not on the roster.
    const LmsRecord& lmsRecord() const {
        static const LmsRecord none;
        return listed ? listed->record : none;
    }

    void describe(auto& field) {
        identity.describe(field);
        field("listed", listed);
        field.ifSet("team", team);
        field.ifSet("attempts", attempts);
        field.ifSet("unmatched", unmatched);
        field.ifSet("team_differs", teamDiffers);
        describeDoubts(field, "flags", flags);
        describeDoubts(field, "doubts", doubts);
        field.ifSet("former_keys", formerKeys);
        field.ifSet("team_mates", teamMates);
    }
};

struct ClassList {
    std::vector<Student> students;
    Strings notices;
};

/// Gives each hand-in to its student or to every member of its team, and adds the rest of the
/// roster as missing. `ids` is the LMS whose numbers the students' `lmsId` are to be.
ClassList listClass(std::vector<Handin> handins, const std::optional<Roster>& roster, Lms ids);

/// Makes the keys safe as file names and unique, and sorts by them.
void assignUniqueKeys(std::vector<Student>& students);

/// Sorts by time, or else by the LMS's upload numbers, if every attempt has them.
void putInOrder(std::vector<Attempt>& attempts);

/// Where an attempt comes among its sender's: its time or upload number, if the download tells.
std::optional<std::int64_t> stampOf(const Attempt& attempt);

/// Names an attempt by its files and their date, so that no other attempt can change the name.
std::string idOf(const Attempt& attempt);
/// The number, from 1, of the attempt with that id, even if it has been dated since.
std::optional<std::size_t> findAttempt(const std::vector<Attempt>& attempts, const std::string& id);

}  // namespace assay
