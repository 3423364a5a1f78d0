#pragma once

#include <map>

#include "util/text.hpp"

/// Teams are renamed and renumbered, so a decision knows its team by its members and their work.
namespace assay {

struct Student;

/// A team, or a student who works alone, as it was when something was decided about its work.
struct KnownTeam {
    Strings members;   ///< their keys
    std::string work;  ///< names the latest attempt; empty if there was none
    std::string name;  ///< only for messages
    Strings reached;   ///< the keys of all who have had the decision, or an earlier value of it

    bool operator==(const KnownTeam&) const = default;

    void describe(auto& field) {
        field("members", members);
        field.ifSet("work", work);
        field.ifSet("name", name);
        field.ifSet("reached", reached);
    }
};

KnownTeam teamOf(const Student& student);

/// Gives each student their `teamMates`.
void noteTeamMates(std::vector<Student>& students);

/// The class as it is now, in parties: each is a team, or a student who works alone.
class Parties {
public:
    using Party = std::vector<const Student*>;

    explicit Parties(const std::vector<Student>& students);

    const Party& of(const Student& student) const;

    /// What has become of a team: the party that is mostly its members, or else has them all, or
    /// else has its work. `favourite` wins a tie. Null if there is none.
    const Party* heirOf(const KnownTeam& team, const Party* favourite = nullptr) const;

    /// Whether it is the heir, or has half of the members while no other party has the work.
    bool mayGoOnAs(const KnownTeam& team, const Party& party) const;

    /// Those outside the heir for whom a decision on the team's work may be meant too.
    Party othersConcerned(const KnownTeam& team, const Party* heir) const;
    /// The team's members who are still in the class, but not in the heir.
    Party membersOutside(const KnownTeam& team, const Party* heir) const;

private:
    std::vector<Party> parties_;
    std::map<std::string, std::pair<const Student*, std::size_t>> byKey_;  ///< with their party
    std::map<std::string, std::vector<std::size_t>> byWork_;
};

}  // namespace assay
