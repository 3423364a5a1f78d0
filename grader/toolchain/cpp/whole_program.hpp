#pragma once

#include "assignment/programs.hpp"
#include "toolchain/cpp/library_build.hpp"

namespace assay::cpp {

/// Changes how the runner is started, for a build that is a whole program.
void fitRunnerToProgram(const Problem& problem, const Workspace& workspace, Build& build);

/// Builds the program as a student would in `folder`, beside the run's input, and returns the
/// command that opens it in a debugger.
Strings buildRunForDebugging(const Tools& tools, const Problem& problem, const Project& project,
                             const program_run::Input& run, const fs::path& folder);

}  // namespace assay::cpp
