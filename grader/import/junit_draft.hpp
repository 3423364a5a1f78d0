#pragma once

#include "import/draft.hpp"

namespace assay::importing {

/// Whether it is a Java course with JUnit tests.
bool hasJunitTests(const CourseFolder& course);

/// Like `draftOf`, for such a course or one in Java with no tests at all. A class is known by its
/// package and name, wherever its file lies, so Maven's, Gradle's and each IDE's layout are all
/// alike.
Draft draftOfJavaCourse(const CourseFolder& course, Builder builder);

}  // namespace assay::importing
