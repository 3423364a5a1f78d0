#pragma once

#include "model/evidence.hpp"
#include "toolchain/workshop.hpp"

namespace assay::cpp {

/// See Toolkit::locate.
void locateFailures(const Workshop& workshop, std::vector<CheckOutcome>& outcomes,
                    const Answer& answer, const Workspace& workspace);

}  // namespace assay::cpp
