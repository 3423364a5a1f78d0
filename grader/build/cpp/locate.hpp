#pragma once

#include "build/workshop.hpp"
#include "model/evidence.hpp"

namespace assay::cpp {

/// See Toolkit::locate.
void locateFailures(const Workshop& workshop, std::vector<CheckOutcome>& outcomes,
                    const Answer& answer, const Workspace& workspace);

}  // namespace assay::cpp
