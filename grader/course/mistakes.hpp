#pragma once

#include "model/result.hpp"

namespace assay {

/// Students who fail on the same smallest input in the same way.
struct Mistake {
    const ProblemResult* problem;
    const CriterionResult* example;
    std::vector<const Result*> students;
};

/// Each student counts once for each problem. The largest groups come first.
std::vector<Mistake> commonMistakes(const std::vector<Result>& results);

/// What follows "14 students", up to the call: "return 0 for", or "fail on".
std::string verbPhraseOf(const Mistake& mistake);

}  // namespace assay
