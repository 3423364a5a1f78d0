#pragma once

#include "import/printed_verdicts.hpp"

namespace assay::importing {

/// The indices of the tests that an answer passes by calling `exit(0)` in place of its work. None
/// if no such answer can be written in the solution's language, or it does not build.
std::vector<std::size_t> testsThatExitingPasses(const Trial& trial, const BuiltSolution& built,
                                                const std::vector<TriedTest>& tests);

}  // namespace assay::importing
