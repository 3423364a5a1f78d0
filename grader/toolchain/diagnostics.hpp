#pragma once

#include "toolchain/toolkit.hpp"

namespace assay {

/// Where a workspace has a project's file.
std::string stagedPath(const ProjectFile& file);
/// The project's file that a compiler means by this path; null if it is none of them.
const ProjectFile* fileStagedAt(const Project& project, const std::string& path);

/// Throws GraderError if the disk is as good as full.
void requireFreeSpace(const fs::path& folder);

constexpr std::size_t errorsShown = 5;
constexpr std::size_t everyError = 5000;

/// The first errors in the output of g++, clang or javac. One inside a library is put at the
/// student's line that led to it. The compiler's suggestions are kept.
std::vector<Diagnostic> parseDiagnostics(const std::string& output, const Project& project,
                                         std::size_t most = errorsShown);
/// The distinct warnings that are about the student's own lines.
std::vector<Diagnostic> parseWarnings(const std::string& output, const Project& project);

/// Explains a failed compile of the named file. Where the machine is to blame, it throws
/// GraderError instead; `compilerWorks` compiles a trivial file to find that out.
Build explainFailedCompile(const Finished& finished, const std::string& name,
                           const Project& project, const Workspace& workspace, const Limits& limits,
                           const std::function<bool()>& compilerWorks);

/// The name by which a report speaks of the student's files as a whole.
std::string nameOfAnswer(const Project& project);

}  // namespace assay
