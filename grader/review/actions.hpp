#pragma once

#include "review/reviewed_class.hpp"
#include "web/messages.hpp"

namespace assay {

/// Does what a form of the review's pages asks, and saves it under the marker's name. A refusal is
/// an InputError, and saves nothing.
void performAction(ReviewedClass& reviewed, const Fields& form, const std::string& marker);

/// The number of students who have this deduction.
std::size_t usesOfDeduction(const Marks& marks, const std::string& criterion,
                            const std::string& id);

/// How a form names what a change has set.
std::string handleOf(const Change& change);

/// How a form names the student's attempts.
Strings attemptIdsOf(const StudentWork& work);

}  // namespace assay
