#pragma once

#include "import/course_folder.hpp"

namespace assay::importing {

/// A course, once its tests have been set apart.
struct SolutionCode {
    const CourseFolder& course;
    const Files& files;
    const std::string& scriptEnding;  ///< empty if the solution is compiled
    const Strings& mains;
    const std::string& tests;  ///< the text of those that are not for a suite
    bool hasCases = false;
};

struct StudentsFiles {
    Strings listed;
    Strings unlisted;  ///< the solution's own, which a student may do without
};

/// What students write. If that is nothing, it is an InputError.
StudentsFiles studentsFilesOf(const SolutionCode& code);

/// The files with which a program starts.
Strings mainsAmong(const CourseFolder& course, const Files& files, const std::string& scriptEnding);

}  // namespace assay::importing
