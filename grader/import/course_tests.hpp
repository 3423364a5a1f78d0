#pragma once

#include "import/draft.hpp"
#include "import/test_files.hpp"

namespace assay::importing {

/// Takes the tests that are not for a suite out of `files`, but none that `studentsFiles` names.
/// With the course's build, a suite's sources are test programs like any other.
std::vector<FoundTest> takeOtherTests(Files& files, FoundSuite& suite, const Strings& studentsFiles,
                                      Builder builder);

/// Takes the stored cases of every kind out of `files`, but not the data of the tests.
std::vector<FoundCase> takeAllCases(Files& files, const Files& course, const FoundSuite& suite,
                                    const std::vector<FoundTest>& tests);

/// Drops the scripts that only start the cases, the other tests, or the suite's sources in
/// `others`.
void dropRunners(Draft& draft, std::vector<FoundTest>& tests, Strings others, bool hasCases);

}  // namespace assay::importing
