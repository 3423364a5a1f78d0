#pragma once

#include "import/course_folder.hpp"

/// Courses that keep no starter, but mark in the solution what students must not see.
namespace assay::importing {

/// The text without the parts between comments such as `BEGIN SOLUTION` and `END SOLUTION`. A
/// comment `STUDENT code` becomes that code. A part that never ends is an InputError.
std::string withoutMarkedParts(const std::string& path, const std::string& text);

/// Withholds the tests that have such parts. If the course has no starter, and all its work is
/// marked in that way alone, what is left becomes the starter. A starter that still has such a part
/// is an InputError.
void followMarks(CourseFolder& course);

/// The same for a JetBrains Academy task, whose manifest has the marks.
void readAcademyTask(CourseFolder& course);
inline constexpr const char* academyManifest = "task-info.yaml";

}  // namespace assay::importing
