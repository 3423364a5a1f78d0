#pragma once

#include "toolchain/toolkit.hpp"

namespace assay::cpp {

/// Fills in the student's file and line for failures that have only code addresses.
void locateFailures(const Machine& machine, std::vector<CheckOutcome>& outcomes,
                    const Project& project, const Workspace& workspace);

}  // namespace assay::cpp
