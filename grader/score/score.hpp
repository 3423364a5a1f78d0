#pragma once

#include "model/source_facts.hpp"
#include "rubric/rubric.hpp"

namespace assay {

/// An answer, with what running it and reading it showed.
struct Examined {
    const Problem& problem;
    Answer answer;
    Evidence evidence;
    SourceFacts facts;
};

/// One small edit to a wrong answer, and what was seen of the answer with it.
struct Mending {
    NearMiss edit;  ///< without its points
    bool dropsStatement = false;
    Examined edited;
};

/// Turns what was seen of an answer into marks. It runs nothing and reads no code, so new weights
/// cost nothing. A prerequisite in a problem that is not among the `required` counts as met.
ProblemResult scoreProblem(const Examined& examined, const std::vector<Examined>& required = {},
                           const std::optional<Mending>& mending = std::nullopt);

}  // namespace assay
