#pragma once

#include "toolchain/cpp/library_build.hpp"

namespace assay::cpp {

/// See Toolkit::findWarnings.
Build findWarnings(const Tools& tools, const Problem& problem, const Project& project,
                   const Workspace& workspace);

/// A header that no source includes is compiled through one that does nothing else.
Project withSourceForEachHeader(Project project, const Deliverable& asked);

}  // namespace assay::cpp
