#pragma once

#include "toolchain/cpp/library_build.hpp"

namespace assay::cpp {

/// Defines the symbols that an answer lacks, if any, in support/missing.so. The runner makes that
/// library's memory unusable, so only a call that needs one of them fails.
void buildStandIns(const Strings& missing, const Tools& tools, const Workspace& workspace);

}  // namespace assay::cpp
