#pragma once

#include "toolchain/toolkit.hpp"

/// How a project's files lie on disk for the compiler, and find one another.
namespace assay::cpp {

/// Respells what is C but not C++. Only names and types matter, as the sources get the original.
std::string respelledForCpp(const std::string& text);

/// Each file by its staged path. C headers are there twice, the second time fit for C++.
TemplateFiles::Texts stagedFiles(const Project& project);

/// A folder in the cache with a project of the assignment's own. Its name changes with any of the
/// files, and errors in them name the originals.
fs::path stageInCache(Project project, Cache& cache);

/// The include path of the unit with this name, if the files are staged under `root`.
Strings includeFlags(const Project& project, const std::string& unit, const fs::path& root = {});

/// The file, and all those of the project that it may include, whatever its conditions say.
std::vector<const ProjectFile*> reachedFrom(const ProjectFile& file, const Project& project);

/// Whether it includes the project's test framework.
bool usesFramework(const ProjectFile& file, const Project& project);

/// Whether the file may include one of a student's, so that no build of it serves two answers.
bool dependsOnStudent(const ProjectFile& file, const Project& project, const Deliverable& asked);

}  // namespace assay::cpp
