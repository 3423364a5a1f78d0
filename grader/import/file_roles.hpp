#pragma once

#include <set>

#include "import/course_folder.hpp"

/// What a file's path and text say of its part in a course.
namespace assay::importing {

/// In a language that Assay builds, or a script.
bool isCode(const std::string& path);
/// It is in a folder of tests, or named like a test.
bool isNamedAsTest(const std::string& path);
bool isInTestFolder(const std::string& path);
/// Its name says that it holds a solution, as `sort_reference.py` does.
bool isNamedAsSolution(const std::string& path);
bool isMakefile(const std::string& path);
bool isCMakeFile(const std::string& path);

/// Every word of a text in any language, also in its comments and strings.
std::set<std::string> wordsIn(const std::string& text);
/// Whether the text includes a file of that name, from any folder.
bool isIncludedBy(const std::string& text, const std::string& path);
/// Whether a script imports the other, or has its file's name in it.
bool refersTo(const std::string& script, const std::string& path);

}  // namespace assay::importing
