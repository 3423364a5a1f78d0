#pragma once

#include "build/compiler.hpp"

/// Leads from a C++ failure to the student's code; see Toolkit::locate and buildForDebugging.
namespace assay::cpp {

void locateFailures(const Workshop& workshop, std::vector<CheckOutcome>& outcomes,
                    const Answer& answer, const Workspace& workspace);

Strings buildDebugProgram(const Workshop& workshop, const Compiler& compiler,
                          const Problem& problem, const Answer& answer,
                          const std::vector<RecordedCall>& calls, const fs::path& folder);

}  // namespace assay::cpp
