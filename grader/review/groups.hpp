#pragma once

#include "course/mistakes.hpp"
#include "review/reviewed_class.hpp"

namespace assay {

/// Students who can be given one comment, or one change of points, for one problem.
struct MarkingGroup {
    /// Changes with who is in it and with their answers, so it names just what a marker saw.
    std::string id;
    std::string problem;
    std::string label;               ///< what they have in common, for the marks files
    std::optional<Mistake> mistake;  ///< empty if it is their code
    std::vector<const ClassMember*> members;
};

/// Those with the same mistake or edit, and then those with the same code; the largest first.
std::vector<MarkingGroup> groupsOf(const ReviewedClass& reviewed);

}  // namespace assay
