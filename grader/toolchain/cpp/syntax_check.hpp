#pragma once

#include "toolchain/cpp/library_build.hpp"

namespace assay::cpp {

/// Every error in the student's files, found without making any code.
std::vector<Diagnostic> checkSyntax(const Tools& tools, const Problem& problem,
                                    const Project& project, const Workspace& workspace);

}  // namespace assay::cpp
