#pragma once

#include "model/result.hpp"

namespace assay {

/// Students who fail on the same smallest input in the same way, or whom the same edit puts right.
struct Mistake {
    std::string signature;  ///< unique in a class, and the same from run to run
    const ProblemResult* problem;
    const CriterionResult* example;  ///< null for an edit, which is the problem's near miss
    std::vector<const Result*> students;
    /// Their failures of the same kind on other inputs, which may or may not be the same bug.
    std::vector<const CriterionResult*> others;
};

/// A student counts under each mistake that they make. Inputs on which just the same students fail,
/// in the same way and place, are listed as one mistake. The largest groups come first.
std::vector<Mistake> commonMistakes(const std::vector<const Result*>& results);

/// What follows "14 students", up to the call: "return 0 for", or "fail on".
std::string verbPhraseOf(const Mistake& mistake);

/// Whether the counterexample is what went wrong, and not just the last call that was measured.
bool failsOnInput(const CriterionResult& criterion);

/// The required criterion whose failure says the most. Null if the grader explains none.
const CriterionResult* smallestFailure(const ProblemResult& problem);

}  // namespace assay
