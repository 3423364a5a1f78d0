#include "course/teams.hpp"

#include <tuple>

#include "course/student.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// Two teams may hand in the same files, so the sender is part of it. An inbox gives each member a
// copy under their own name, and a clone's files depend on which commit is read.
std::string nameOfWork(const Attempt& attempt) {
    return Hasher()
        .add(attempt.sender.lms == Lms::Inbox ? idOf(attempt) : attempt.sender.label)
        .add(attempt.isFromClone() ? std::string() : attempt.hash)
        .hex()
        .substr(0, 12);
}

}  // namespace

KnownTeam teamOf(const Student& student) {
    KnownTeam team{student.teamMates, "", student.team};
    team.members.push_back(student.identity.key);
    std::ranges::sort(team.members);
    for (const Attempt& attempt : student.attempts) {
        if (attempt.origin != Origin::Instructor) team.work = nameOfWork(attempt);
    }
    return team;
}

void noteTeamMates(std::vector<Student>& students) {
    std::map<std::string, Strings> members;
    for (const Student& student : students) {
        if (!student.team.empty()) members[student.team].push_back(student.identity.key);
    }
    for (Student& student : students) {
        student.teamMates = members[student.team];
        std::erase(student.teamMates, student.identity.key);
    }
}

Parties::Parties(const std::vector<Student>& students) {
    std::map<std::string, std::size_t> teams;
    for (const Student& student : students) {
        const std::size_t party = student.team.empty()
                                      ? parties_.size()
                                      : teams.emplace(student.team, parties_.size()).first->second;
        if (party == parties_.size()) parties_.emplace_back();
        parties_[party].push_back(&student);
        byKey_[student.identity.key] = {&student, party};
        for (const std::string& key : student.formerKeys) byKey_.try_emplace(key, &student, party);
        for (const Attempt& attempt : student.attempts) {
            if (attempt.origin != Origin::Instructor) addOnce(byWork_[nameOfWork(attempt)], party);
        }
    }
}

const Parties::Party& Parties::of(const Student& student) const {
    return parties_[byKey_.at(student.identity.key).second];
}

const Parties::Party* Parties::heirOf(const KnownTeam& team, const Party* favourite) const {
    struct Share {
        std::size_t members = 0;
        bool hasWork = false;
    };
    std::map<std::size_t, Share> shares;
    for (const std::string& key : team.members) {
        if (const auto found = byKey_.find(key); found != byKey_.end())
            ++shares[found->second.second].members;
    }
    if (const auto holders = byWork_.find(team.work); holders != byWork_.end()) {
        for (const std::size_t party : holders->second) shares[party].hasWork = true;
    }
    const Party* heir = nullptr;
    std::tuple<bool, bool, bool, bool, std::size_t, bool> best;
    for (const auto& [index, share] : shares) {
        const Party& party = parties_[index];
        const bool isKin = 2 * share.members > party.size() ||
                           (share.members > 1 && share.members == team.members.size());
        // A decision on work is of no use to those who have left without any.
        const bool isIdle = !team.work.empty() && party[0]->attempts.empty();
        const bool isTheirLatest = share.hasWork && teamOf(*party[0]).work == team.work;
        const std::tuple claim(isKin && !isIdle, isTheirLatest, isKin, share.hasWork, share.members,
                               &party == favourite);
        if ((!isKin && !share.hasWork) || claim <= best) continue;
        heir = &party;
        best = claim;
    }
    return heir;
}

bool Parties::mayGoOnAs(const KnownTeam& team, const Party& party) const {
    const auto stays = [&](const std::string& key) {
        return byKey_.contains(key) && &parties_[byKey_.at(key).second] == &party;
    };
    return heirOf(team, &party) == &party ||
           (2 * std::ranges::count_if(team.members, stays) >= std::ssize(team.members) &&
            othersConcerned(team, &party).empty());
}

Parties::Party Parties::othersConcerned(const KnownTeam& team, const Party* heir) const {
    Party others;
    if (const auto holders = byWork_.find(team.work); holders != byWork_.end()) {
        for (const std::size_t party : holders->second) {
            if (&parties_[party] != heir) append(others, parties_[party]);
        }
    }
    if (heir == nullptr) append(others, membersOutside(team, heir));
    return others;
}

Parties::Party Parties::membersOutside(const KnownTeam& team, const Party* heir) const {
    Party others;
    for (const std::string& key : team.members) {
        const auto found = byKey_.find(key);
        if (found != byKey_.end() && &parties_[found->second.second] != heir)
            others.push_back(found->second.first);
    }
    return others;
}

}  // namespace assay
