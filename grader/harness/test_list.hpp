#pragma once

#include "harness/harness.hpp"
#include "runner/suite/record.hpp"

namespace assay {

/// Where a prepared assignment has the list of a suite's tests.
fs::path preparedTestList(const Problem& problem);

/// The tests of a suite, from its build with the reference, so that no answer can shorten the list.
std::vector<suite::Test> listTestsOfReference(const HarnessParts& parts, const Problem& problem,
                                              const Project& project, const fs::path& data);

}  // namespace assay
