#pragma once

#include "toolchain/cpp/library_build.hpp"

namespace assay::cpp {

/// Adds what the built program's own code includes and calls, of all that the problem forbids. It
/// is compiled again for that, as inlining and built-in functions hide calls.
void addForbiddenUses(const Tools& tools, const Problem& problem, const Build& build,
                      Evidence& evidence);

}  // namespace assay::cpp
