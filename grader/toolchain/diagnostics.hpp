#pragma once

#include "toolchain/toolkit.hpp"

namespace assay {

/// Throws GraderError if the disk is as good as full.
void requireFreeSpace(const fs::path& folder);

/// The first errors in the output of g++, clang or javac. One inside a library is put at the
/// student's line that led to it.
std::vector<Diagnostic> parseDiagnostics(const std::string& output, const Answer& answer);

/// Explains a failed compile. Where the machine is to blame, it throws GraderError instead;
/// `compilerWorks` compiles a trivial file to find that out.
Build explainFailedCompile(const Finished& finished, const Answer& answer,
                           const Workspace& workspace, const Limits& limits,
                           const std::function<bool()>& compilerWorks);

}  // namespace assay
