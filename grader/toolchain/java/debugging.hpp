#pragma once

#include "model/evidence.hpp"
#include "toolchain/java/junit_support.hpp"

namespace assay::java {

/// See Toolkit::buildForDebugging.
Strings buildDebugProgram(const Machine& machine, const Jdk& jdk, const JavaSupport& support,
                          const JunitSupport& junit, const Problem& problem, const Project& project,
                          const std::vector<RecordedCall>& calls, const fs::path& folder);

}  // namespace assay::java
