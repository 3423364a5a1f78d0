#pragma once

#include "toolchain/compiler.hpp"

namespace assay::shell {

/// For a program that a shell is to start, where the course has no build: a line that compiles it
/// as an ordinary program. C and C++ get the sanitizers. `compiler` is asked for only if needed.
std::string plainBuildOf(const Problem& problem, const Project& project,
                         const std::function<const Compiler&()>& compiler);

}  // namespace assay::shell
