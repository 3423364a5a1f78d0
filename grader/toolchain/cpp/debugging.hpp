#pragma once

#include "toolchain/cpp/library_build.hpp"

namespace assay::cpp {

/// See Toolkit::buildForDebugging.
Strings buildDebugProgram(const Tools& tools, const Problem& problem, const Project& project,
                          const std::vector<RecordedCall>& calls, const fs::path& folder);

}  // namespace assay::cpp
