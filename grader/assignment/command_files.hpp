#pragma once

#include "assignment/assignment.hpp"

/// The files among which a course's own build and commands run. Each map leads from a path in the
/// project to one in the assignment.
namespace assay {

/// The template and the data, without the stubs that only the student's own files may replace.
std::map<std::string, fs::path> givenFilesOf(const Assignment& assignment, const Problem& problem,
                                             Language language);

/// Those under the command's `with`. An entry that matches nothing is an InputError.
std::map<std::string, fs::path> filesOf(const Assignment& assignment, const Problem& problem,
                                        const CourseCommand& command);

/// Whether its `with` names this path in testcases/<problem>/.
bool isGivenTo(const CourseCommand& command, const std::string& path);

/// The template's settings for tools, such as .clang-format, by their paths in the project.
Strings toolSettingsIn(const Assignment& assignment, Language language);

/// A file's bytes, but a script saved on Windows is given as a shell can read it.
std::string readForCommand(const fs::path& file);

/// Whether a test runner or a linter would obey a student's file that the rubric does not name.
bool steersTools(const Problem& problem, const std::string& path);

}  // namespace assay
