#pragma once

#include "assay/program_run.hpp"
#include "rubric/rubric.hpp"

/// What every toolkit needs to know of a problem that is a whole program.
namespace assay {

/// These are relative to the assignment. The judge is a source or a folder, and may be absent.
fs::path casesFolderOf(const Problem& problem);
std::optional<fs::path> judgePathOf(const Problem& problem);
/// Whether a file belongs to the cases or the judge, and so is no part of the checker.
bool isCaseOrJudge(const Rubric& rubric, const fs::path& file);

std::vector<const ProjectFile*> filesWithMain(const Problem& problem, const Project& project);
/// The source with the program's `main`; null if there is none, or the problem is not a program.
const ProjectFile* mainFileOf(const Problem& problem, const Project& project);
/// The project with `mainFileOf` compiled. A `main` that is provided, or that only a glob lists, is
/// otherwise left out.
Project withMainFile(const Problem& problem, Project project);
/// How a student would start it, such as `./total`; empty if the problem is not a program.
std::string launchOf(const Problem& problem, const Project& project);

/// The last of the calls, if it is a run of the program.
std::optional<program_run::Input> recordedRun(const std::vector<RecordedCall>& calls);

/// In Java: the `IfNeeded` files that a compiled one names are compiled too.
void compileNamedClasses(Project& project);

}  // namespace assay
