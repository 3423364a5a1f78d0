#pragma once

#include <list>
#include <map>
#include <set>

#include "course/inbox/inbox.hpp"

namespace assay {

struct CheckJob {
    std::string id;     ///< names its attempts
    std::string party;  ///< the student, or the team
    Receipts attempts;  ///< the last is checked, laid over the others
};

/// Whether somebody is waiting for a check.
enum class Urgency { Awaited, Background };

/// Parties take turns, and each has at most one job running. So nobody waits for more than one job
/// of anybody else's.
class FairQueue {
public:
    static constexpr std::size_t mostWaitingOfParty = 3;

    /// A job that is there already only becomes more urgent. One too many of a party pushes out its
    /// oldest.
    void add(CheckJob job, Urgency urgency);
    /// It counts as running until `finish`.
    std::optional<CheckJob> take();
    void finish(const CheckJob& job);

    bool holds(const std::string& id) const { return parties_.contains(id); }
    /// 0 if it is running, 1 if it is next, and so on; empty if it is not here.
    std::optional<std::size_t> placeOf(const std::string& id) const;
    std::size_t size() const { return parties_.size(); }

private:
    std::map<std::string, std::vector<CheckJob>> waiting_;  ///< by party
    std::list<std::string> turns_;                          ///< of those parties
    std::list<CheckJob> background_;
    std::map<std::string, std::string> running_;  ///< each party's job
    std::map<std::string, std::string> parties_;  ///< each job's party
};

}  // namespace assay
