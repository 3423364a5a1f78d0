#pragma once

#include "engine/grader.hpp"

namespace assay {

/// The reference must get full marks with the rubric's seed, and with the next ones.
constexpr int seedsTried = 3;

/// One property of a sound assignment, and the ways in which it does not hold.
struct Finding {
    std::string claim;
    Strings faults;
    bool blocksGrading = false;  ///< whether its faults leave nothing else worth trying
    Strings remarks;             ///< worth knowing, but no faults
    bool wasTried = true;
};

/// Checks that the assignment marks fairly. Where the machine rather than the assignment is at
/// fault, such as a missing compiler, it throws GraderError.
std::vector<Finding> verifyAssignment(const Rubric& rubric, const GraderOptions& options);

/// Where `import` puts the tests that it could make no checks of.
constexpr const char* leftOutFolder = "tests_left_out";

/// Whether a template fails to build as it leaves functions for students to declare or define.
bool lacksOnlyDefinitions(const Evidence& evidence);

/// A fault for each file that the reference looks for in vain in a test or a case.
Strings findAbsentFiles(Grader& grader, const Problem& problem);

}  // namespace assay
