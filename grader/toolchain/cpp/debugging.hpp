#pragma once

#include "toolchain/compiler.hpp"

namespace assay::cpp {

/// See Toolkit::buildForDebugging.
Strings buildDebugProgram(const Workshop& workshop, const Compiler& compiler,
                          const Problem& problem, const Answer& answer,
                          const std::vector<RecordedCall>& calls, const fs::path& folder);

}  // namespace assay::cpp
