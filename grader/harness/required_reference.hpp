#pragma once

#include "assignment/assignment.hpp"

namespace assay {

/// The reference's answer, for checks that cannot be listed without one. An InputError if there is
/// none.
Answer requiredReferenceOf(const Assignment& assignment, const Problem& problem);

}  // namespace assay
