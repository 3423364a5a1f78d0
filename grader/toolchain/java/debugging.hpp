#pragma once

#include "model/evidence.hpp"
#include "toolchain/java/support.hpp"

namespace assay::java {

/// See Toolkit::buildForDebugging.
Strings buildDebugProgram(const Workshop& workshop, const Jdk& jdk, const JavaSupport& support,
                          const Problem& problem, const Answer& answer,
                          const std::vector<RecordedCall>& calls, const fs::path& folder);

}  // namespace assay::java
