#pragma once

#include "import/course_folder.hpp"

namespace assay::importing {

/// Where one folder holds both the solution and what students start from, as `solution/` beside
/// `starter/` or `sort_solution.py` beside `sort.py`, puts the solution where the tests look for
/// the student's work, and makes the rest the starter. `starter` is its folder, if that is known.
void separateSolution(CourseFolder& course, std::optional<std::string> starter = std::nullopt);

/// The course as it is if a script that the tests use is only a stub, and the solution is its
/// twin: another of a longer name that has the same functions. Nothing if there is no such pair.
std::optional<CourseFolder> withTwinAsSolution(CourseFolder course);

/// The Makefile or CMakeLists.txt, if that differs from the starter's and no code does.
std::string buildToBeWritten(const CourseFolder& course);

/// A starter whose code is all the solution's would give the answer away, so Assay writes the
/// stubs. Only tests can show that it is the solution, and not the starter named twice.
void dropSolvedStarter(CourseFolder& course);

/// A fault if the solution's folder has one of tests beside it, which was not read.
Strings findTestsBeside(const CourseFolder& course);

/// The names of the files and folders beside the course's own that its test scripts use.
Strings pathsOutside(const CourseFolder& course);
/// Makes the course a folder within its project, so that its tests find that data.
void addDataBeside(CourseFolder& course, const Files& data);

/// The folder at the top that is named as the solution's, with a slash; empty if there is none.
std::string solutionFolderIn(const Files& files);

}  // namespace assay::importing
