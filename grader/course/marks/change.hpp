#pragma once

#include "course/teams.hpp"
#include "model/doubt.hpp"
#include "util/rational.hpp"
#include "util/timestamp.hpp"

namespace assay {

enum class ChangeKind {
    Points,
    Deduction,
    Comment,
    Adjustment,
    Excuse,
    Extension,
    DaysLate,
    Attempt,
    Seen,
    Definition,  ///< of a reusable deduction
    Undo
};

inline Strings namesOf(ChangeKind /*tag*/) {
    return {"points",    "deduction", "comment", "adjustment", "excuse", "extension",
            "days_late", "attempt",   "seen",    "definition", "undo"};
}

/// One thing that a marker did. Changes are only ever added, so two copies can always be joined.
struct Change {
    ChangeKind kind = ChangeKind::Comment;
    std::string id;  ///< shared by all that one action changed, and undone together
    std::string at;  ///< in UTC, as `timeOfChange` writes it, so that times sort as text
    std::string by;
    std::string problem;
    std::string criterion;
    std::string item;  ///< which deduction, adjustment or group comment; or the id that is undone
    std::string file;
    std::int64_t line = 0;
    std::string answer;              ///< the answer, attempt or rubric entry that it is for
    std::optional<Rational> points;  ///< for a criterion, empty means all of them
    std::int64_t number = 0;         ///< of days, or of an attempt
    std::string text;
    std::optional<Doubt> doubt;  ///< the one that was seen
    bool removed = false;
    std::string group;     ///< what the students had in common
    std::string replaces;  ///< in place of `saw`: a change, and if another's, all before it
    Strings saw;           ///< the ids of the changes on this topic that stood when it was made
    KnownTeam team;        ///< whose work it is about; without members if it is one student's
    std::optional<Rational> outOf;  ///< the criterion's maximum when its points were typed

    /// What it sets. Of the changes to one slot, the latest counts.
    std::string slot() const;
    /// What two markers can disagree on: a criterion's points with its deductions, or else the
    /// slot.
    std::string topic() const;
    /// What it sets and to what, on one line of data. It names a disagreement, so it is stored.
    std::string setting() const;
    /// Whether it is about the work, and so holds for all whose work that is.
    bool isAboutWork() const { return kind == ChangeKind::Attempt || !problem.empty(); }
    bool setsSameValueAs(const Change& other) const;
    bool operator==(const Change&) const = default;
};

std::string timeOfChange(Instant instant);

/// "−0.5", "+1", or "0".
std::string signedPoints(const Rational& points);

/// In a few words, such as "1.5 for sum.style". `deduction` is the text of the one that it applies.
std::string summaryOf(const Change& change, const std::string& deduction = "");

/// One student's changes, or those to the deductions, the earliest first.
class ChangeLog {
public:
    /// A change that is here already is replaced, so the last copy to be added counts.
    void add(const std::vector<Change>& changes);

    const std::vector<Change>& all() const { return changes_; }
    bool isUndone(const std::string& id) const;
    /// What stands in a slot, even if that is a removal. Null if nothing does.
    const Change* latestIn(const std::string& slot) const;
    /// The ids of the changes on a topic that no later marker has seen.
    Strings standingOn(const std::string& topic) const;
    /// The value of each slot that has one, in the order in which the slots were first set.
    std::vector<Change> inForce() const;
    /// Where two people differ on a topic, unaware of each other: the last change of each.
    std::vector<std::pair<Change, Change>> disagreements() const;

    bool operator==(const ChangeLog&) const = default;

private:
    std::vector<std::vector<const Change*>> groupedBy(std::string (Change::*key)() const) const;

    std::vector<Change> changes_;
};

}  // namespace assay
