#pragma once

#include "engine/grader.hpp"
#include "source/edit.hpp"

namespace assay {

/// The edit that makes a wrong answer right, from the cache or else by a search. There is none for
/// a stub. Throws GraderError if the machine fails.
std::optional<edits::Edit> findMendingEdit(Grader& grader, const Problem& problem,
                                           const Answer& answer, const Evidence& evidence);

}  // namespace assay
