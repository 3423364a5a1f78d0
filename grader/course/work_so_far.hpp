#pragma once

#include "course/record.hpp"
#include "engine/grader.hpp"

namespace assay {

/// A student's attempts, each laid over those before it.
struct WorkSoFar {
    Submission submission;
    std::vector<Version> versions;
    std::vector<Grader::Task> answers;  ///< for each version
};

/// Reads every attempt, notes in it what it holds, and finds which of the answers to `problems` it
/// changed. They are some of `whole`'s. The `kept` sources count as part of the first attempt.
WorkSoFar layAttempts(std::vector<Attempt>& attempts, const Assignment& assignment,
                      const Rubric& whole, const std::vector<Problem>& problems,
                      const std::vector<SubmittedSource>& kept = {});

}  // namespace assay
