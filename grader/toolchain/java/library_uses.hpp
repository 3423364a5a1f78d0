#pragma once

#include "toolchain/java/jdk.hpp"
#include "toolchain/toolkit.hpp"

namespace assay::java {

/// Adds what the student's classes in the workspace use, of all that the problem forbids.
void addForbiddenUses(const Machine& machine, const Jdk& jdk, const Problem& problem,
                      const Project& project, const Workspace& workspace, Evidence& evidence);

}  // namespace assay::java
