#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// Whether the rubric's `near_miss` share would be more than the result has earned.
bool mayGainAsNearMiss(const Problem& problem, const ProblemResult& result);

/// Whether an edited answer's code loses nothing. An edit cannot put a comment right, so a stated
/// bound may still be wrong.
bool isMended(const Problem& problem, const ProblemResult& edited);

/// Gives the result its share of what the edited answer earns, if that is a gain.
void awardNearMiss(const Problem& problem, const ProblemResult& edited, NearMiss nearMiss,
                   ProblemResult& result);

}  // namespace assay
