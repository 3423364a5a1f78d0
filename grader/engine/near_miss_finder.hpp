#pragma once

#include "engine/grader.hpp"
#include "source/edit.hpp"

namespace assay {

/// The edit or the two that make a wrong answer right, from the cache or else by a search. There is
/// none for a stub. Throws GraderError if the machine fails.
std::vector<edits::Edit> findMendingEdits(Grader& grader, const Problem& problem,
                                          const Answer& answer, const Evidence& evidence);

}  // namespace assay
