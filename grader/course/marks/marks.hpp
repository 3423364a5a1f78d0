#pragma once

#include <map>
#include <set>

#include "course/marks/change.hpp"
#include "course/overrides.hpp"

namespace assay {

/// All that has been done in `assay review`, for one class.
struct Marks {
    std::map<std::string, ChangeLog> students;  ///< by key
    ChangeLog definitions;
    std::set<std::string> accepted;  ///< unmatched hand-ins whose doubts a marker has accepted
    Strings notices;

    const ChangeLog& of(const std::string& key) const;
    /// The decisions that do not depend on which attempt counts.
    Override overrideFor(const std::string& key) const;
    /// The flags and doubts that a marker has seen.
    Doubts seenFor(const std::string& key) const;
    /// Keeps `accepted` in step with that student's changes.
    void noteAcceptance(const Student& student);
    /// The rubric's deductions as markers have edited them, and then those that markers made.
    std::vector<ListedDeduction> deductionsOf(const CriterionRule& criterion) const;
    /// As `summaryOf`, with a deduction's text.
    std::string summarise(const Change& change, const Rules& rules) const;
    /// Gives what was decided about a team's work to all who are now its members. `strays` are
    /// changes for students who have left the class.
    void shareWithinTeams(const std::vector<Student>& members, const ChangeLog& strays);
    /// Empty if there are no marks.
    std::string hash() const;
};

/// An edit in the browser is for the rubric's entry as it then was. A later edit there wins.
std::string hashOfListed(const ListedDeduction& deduction);

}  // namespace assay
