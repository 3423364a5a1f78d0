#pragma once

#include "toolchain/compiler.hpp"

/// How the pieces of a C++ submission are compiled.
namespace assay::cpp {

/// For the student's own files: unoptimised, sanitized, and counting steps and calls.
Strings studentFlags(const Compiler& compiler);
/// For trusted code that runs among the student's: optimised, and counting steps but not calls.
Strings supportFlags();
/// Has the assembler count steps in line, given a path to runner/cpp/inline_steps.s. Needs -pipe.
Strings inliningFlags(const Compiler& compiler, const fs::path& macros);

}  // namespace assay::cpp
