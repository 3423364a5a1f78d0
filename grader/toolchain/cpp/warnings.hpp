#pragma once

#include "toolchain/cpp/library_build.hpp"

namespace assay::cpp {

/// See Toolkit::findWarnings.
Build findWarnings(const Tools& tools, const Problem& problem, const Project& project,
                   const Workspace& workspace);

}  // namespace assay::cpp
