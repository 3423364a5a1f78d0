#pragma once

#include "import/printed_verdicts.hpp"

namespace assay::importing {

/// Whether an answer that does nothing but exit with 0 passes all of these tests. False if no such
/// answer can be written in the solution's language, or it does not build.
bool exitingAnswerPasses(const Trial& trial, const BuiltSolution& built,
                         const std::vector<TriedTest>& tests);

}  // namespace assay::importing
