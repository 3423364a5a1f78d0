#pragma once

#include "author/mutation_test.hpp"

namespace assay {

/// The rubric without the criteria of the problems that grade students' tests, which may have no
/// bugs yet.
Rubric withoutTestProblems(Rubric rubric);

/// Saves mutants as the faulty versions of each `tests_of` problem, keeping those that the
/// reference's own tests catch. It never replaces one that is there.
Finding saveBugs(const Rubric& rubric, const GraderOptions& options,
                 const std::vector<CaughtMutant>& mutants);

}  // namespace assay
