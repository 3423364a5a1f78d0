#pragma once

#include "model/source_facts.hpp"
#include "rubric/rubric.hpp"

namespace assay {

/// Reads from an answer's text what it takes to score this evidence of it.
SourceFacts readSourceFacts(const Problem& problem, const Answer& answer, const Evidence& evidence);

}  // namespace assay
