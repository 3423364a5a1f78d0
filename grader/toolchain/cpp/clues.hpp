#pragma once

#include "toolchain/cpp/library_build.hpp"

/// What the student's source and the compiler can add to a failure, to lead to its cause.
namespace assay::cpp {

/// The failures have been located. Only if there are any is the code compiled for its warnings.
void addClues(const Tools& tools, const Problem& problem, const Project& project,
              std::vector<CheckOutcome>& outcomes);

/// The same for one failure, given the warnings of the whole project.
void addClues(const Project& project, const std::vector<Diagnostic>& warnings, Failure& failure);

}  // namespace assay::cpp
