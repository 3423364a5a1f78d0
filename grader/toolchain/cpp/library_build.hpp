#pragma once

#include "toolchain/cpp/common_headers.hpp"
#include "toolchain/cpp/support.hpp"
#include "toolchain/toolkit.hpp"

namespace assay::cpp {

/// What every build of one toolkit shares.
struct Tools {
    const Assignment& assignment;
    const Machine& machine;
    const Compiler& compiler;
    CommonHeaders& commonHeaders;
    CppSupport& support;
};

/// Builds a project into the shared object that the runner loads. A file or a function that does
/// not compile is left out where the rest can do without it.
Build buildLibrary(const Tools& tools, const Problem& problem, const Project& project,
                   const Workspace& workspace);

}  // namespace assay::cpp
