#pragma once

#include "course/manifest.hpp"

namespace assay {

/// The hash that marks on this answer carry. A null answer is one that was not handed in.
std::string hashToMark(const Version* answer);

/// What markers have given one criterion of one answer.
struct HandMark {
    std::optional<Rational> start;  ///< the points before deductions, if they were given
    std::vector<ListedDeduction> deductions;
    Strings unlisted;  ///< deductions that were applied, but exist no more
    std::string comment;
    std::optional<Rational> points;  ///< empty while it is unmarked
    Strings groupComments;
};

/// `changes` are the student's that are in force.
HandMark handMarkOf(const std::vector<Change>& changes, const std::string& answer,
                    const CriterionRule& criterion, const Marks& marks);

/// The changes that were made for another answer to this problem, and not since for this one.
/// Comments on lines are not among them.
std::vector<Change> outdatedChanges(const ChangeLog& log, const std::string& problem,
                                    const std::string& answer);

/// Whether the change is for a problem that the rubric has no more.
bool isForGoneProblem(const Change& change, const Rules& rules);

/// Puts the markers' comments into a result, and their points into `decided` wherever the overrides
/// file leaves room. Flags what that file overrules, and gives the doubts about the marks.
Doubts applyMarks(Result& result, const Record& record, const std::vector<const Version*>& answers,
                  const Manifest& manifest, Override& decided);

}  // namespace assay
