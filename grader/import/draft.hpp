#pragma once

#include <set>

#include "import/case_files.hpp"
#include "import/stubs.hpp"
#include "util/rational.hpp"

namespace assay::importing {

struct DraftCriterion {
    std::string id;
    std::string title;
    Rational points;
    Strings checks;
    bool proportional = false;
    bool hidden = false;
};

struct DraftProblem {
    enum class Judge { Suite, Cases, GeneratedChecks };

    std::string id;
    Judge judge;
    Strings files;  ///< the student's
    Strings suite;
    Files tests;                         ///< by their paths in testcases/<id>/
    Files starterTests;                  ///< as the starter has them
    std::set<std::string> hiddenChecks;  ///< by the paths that they or their data had
    std::string workingFolder;
    std::vector<DraftCriterion> criteria;
};

/// An assignment on its way from a course's folder to Assay's.
struct Draft {
    std::string title;
    std::uint64_t seed = 1;
    Language language{};
    Files reference;
    Files asserting;  ///< the reference again, where its preconditions were made assertions
    Files provided;
    Files unplaced;              ///< left out, unless a run is seen to need them
    std::set<std::string> read;  ///< those that one was
    Files testsLeftOut;          ///< those of which no check could be made
    std::optional<Files> stubs;  ///< the starter's; otherwise they are made from the reference
    PrivateParts privateParts = PrivateParts::Dropped;
    Strings standards, flags;
    bool usesThreads = false;
    std::vector<DraftProblem> problems;
    Strings unbound;    ///< what no check covers, and why
    Strings decisions;  ///< what the instructor should look at
    Strings faults;     ///< what they must mend
};

/// Decides whose each file is, and what will judge it. A folder with no solution is an InputError.
Draft draftOf(const CourseFolder& course);

std::string rubricOf(const Draft& draft);

}  // namespace assay::importing
