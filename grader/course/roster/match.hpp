#pragma once

#include <unordered_map>

#include "course/download.hpp"
#include "course/roster/roster.hpp"

namespace assay {

/// Whose a hand-in is, by the roster.
struct Owner {
    enum class Kind { Nobody, Unclear, Student, Team, TestStudent };

    Kind kind = Kind::Nobody;
    std::size_t index = 0;        ///< among the roster's students, or its teams
    bool underOtherName = false;  ///< the id is this student's, but the name may be a team's

    bool operator==(const Owner&) const = default;
};

struct Team {
    std::string name;
    std::vector<std::size_t> members;
};

/// Finds students and teams by what a download calls them. A wrong match gives one student
/// another's mark, so anything short of a unique match is none.
class RosterIndex {
public:
    /// The roster must outlive the index.
    explicit RosterIndex(const Roster& roster);

    const std::vector<Team>& teams() const { return teams_; }
    Recognition recognise(const std::string& name, const std::string& id) const;
    /// All at once, as two who claim one student are both in doubt.
    std::vector<Owner> ownersOf(const std::vector<Sender>& senders) const;

private:
    using Owners = std::vector<Owner>;
    using Lookup = std::unordered_map<std::string, std::vector<std::size_t>>;
    class Affixes;

    static Owners find(const Lookup& lookup, const std::string& key,
                       Owner::Kind kind = Owner::Kind::Student);
    Owners teamsNamed(const std::string& name) const;
    Owners anyoneCalled(const std::string& text) const;
    bool isNameOf(const std::string& name, const Owner& student) const;

    std::optional<Owner> byLmsId(const Sender& sender) const;
    Owners byHandle(const Sender& sender) const;
    Owners byNameAndNumber(const Sender& sender) const;
    Owners byName(const Sender& sender) const;
    Owners byPart(const Sender& sender) const;

    const Roster& roster_;
    std::vector<Team> teams_;
    Lookup lmsIds_, handles_, names_, claims_, accounts_, teamNames_, teamWords_, teamLetters_;
};

/// Whether an LMS made this user up for an instructor's trial.
bool isTrialUser(const Sender& sender);

}  // namespace assay
