#pragma once

#include "model/result.hpp"

namespace assay {

/// One thing that a student can put right, and the points that it costs them.
struct Fix {
    const ProblemResult* problem = nullptr;
    /// Null if it is the whole answer's: it is missing, cannot run, or is a near miss.
    const CriterionResult* criterion = nullptr;
    Rational cost;
};

/// The order of every report: what was not handed in, and then the costliest first.
std::vector<Fix> thingsToFix(const Result& result);

/// The sentence that opens a report. Empty if no points were lost.
std::string firstThingToFix(const Result& result);

}  // namespace assay
