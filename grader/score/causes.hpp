#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// Points each criterion that was lost for the same reason as an earlier one at that one, and takes
/// away its hint, which is about something else.
void linkCauses(const Problem& problem, ProblemResult& result);

}  // namespace assay
