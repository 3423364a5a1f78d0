#pragma once

#include "engine/grader.hpp"

namespace assay {

/// What runs of every check showed of the part of the reference that students write.
struct Coverage {
    std::size_t statements = 0;
    std::size_t statementsRun = 0;
    Strings gaps;    ///< the lines that no check runs, and the problems that could not be watched
    Strings faults;  ///< the problems of which the checks run less than half
};

/// The reference must pass its checks.
Coverage measureCoverage(Grader& grader);

}  // namespace assay
