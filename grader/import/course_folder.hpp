#pragma once

#include <map>
#include <set>

#include "util/files.hpp"
#include "util/text.hpp"

namespace assay::importing {

/// By relative path. Code is decoded; anything else is as it was saved.
using Files = std::map<std::string, std::string>;

/// What an instructor already has.
struct CourseFolder {
    fs::path path;
    Files solution;
    std::optional<Files> starter;
    Strings studentsFiles;           ///< only where the folder's own manifest names them
    Strings flags;                   ///< that its layout is known to need
    Strings notes;                   ///< how its layout was read
    std::set<std::string> withheld;  ///< the files that the course itself keeps from students
    bool starterHasGaps = false;     ///< it was cut out of the solution, and so may not compile
};

/// Leaves out hidden files and what a build made. An Exercism exercise holds its own starter.
CourseFolder readCourseFolder(const fs::path& solution, const std::optional<fs::path>& starter);

std::string titleOf(const CourseFolder& course);

/// The name as an id in a rubric, or an identifier in code.
std::string idFrom(std::string name);
/// The same, with a number added if `taken` has it already. It is then taken too.
std::string newId(const std::string& name, Strings& taken);

}  // namespace assay::importing
