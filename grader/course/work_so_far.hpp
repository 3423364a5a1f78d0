#pragma once

#include "course/record.hpp"
#include "engine/grader.hpp"

namespace assay {

/// Enough of the attempts that have been laid to go on with later ones.
struct Overlay {
    /// For each attempt, those whose files were still in play once it was laid.
    std::vector<std::vector<std::size_t>> inPlay;
    std::map<std::string, std::string> answers;  ///< the latest hash, by problem
};

/// A student's attempts, each laid over those before it.
struct WorkSoFar {
    Overlay overlay;
    Submission submission;
    std::vector<Version> versions;      ///< of the attempts that were laid just now
    std::vector<Grader::Task> answers;  ///< for each version
};

/// Reads every attempt, notes in it what it holds, and finds which of the answers to `problems` it
/// changed. They are some of `whole`'s. The `kept` sources count as part of the first attempt. Of
/// the attempts that `laid` covers, only those still in play are read.
WorkSoFar layAttempts(std::vector<Attempt>& attempts, const Assignment& assignment,
                      const Rubric& whole, const std::vector<Problem>& problems,
                      const std::vector<SubmittedSource>& kept = {}, Overlay laid = {});

}  // namespace assay
