#pragma once

#include "toolchain/compiler.hpp"

/// How the pieces of a C or C++ submission are compiled.
namespace assay::cpp {

/// The standard and the rubric's flags, for the unit with this name.
Strings dialectFlags(const Compiler& compiler, const CompileOptions& options,
                     const std::string& unit);
/// Those of the rubric's flags that are for the linker.
Strings libraryFlags(const CompileOptions& options);

enum class Optimising { None, Light };
Optimising optimisingOf(const ProjectFile& unit, const Project& project);

/// For the student's own files: sanitized, and counting steps and calls.
Strings studentFlags(const Compiler& compiler, Optimising optimising);
/// For trusted code that runs among the student's: optimised, and counting steps but not calls.
Strings supportFlags();
/// Goes after `studentFlags` or `supportFlags`, to replace their address sanitizer.
Strings sanitizerFlags(const Compiler& compiler, Sanitizer sanitizer);
/// Has an uninitialised variable hold the same value everywhere: a wrong one, or zero with no
/// sanitizer.
Strings fillingFlags(const Compiler& compiler, Sanitizer sanitizer);
/// Has the assembler count steps in line, given a path to runner/cpp/inline_steps.s. Needs -pipe.
Strings inliningFlags(const Compiler& compiler, const fs::path& macros);
/// Has long code that runs briefly call the sanitizer's checks, which is quicker to compile.
Strings compactFlags(const Compiler& compiler);

}  // namespace assay::cpp
