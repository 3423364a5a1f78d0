#pragma once

#include "course/export/feedback_files.hpp"
#include "course/export/lms_marks.hpp"

namespace assay {

/// Every student, ready or not.
std::string renderGradesCsv(const std::vector<Result>& results);

/// Each LMS's import file, with only the rows that are sure. Flags the results that the class's own
/// LMS will not get as they are, and adds to `notices` what the instructor should know.
ClassFiles renderImportFiles(std::vector<Result>& results, const std::vector<Delivery>& deliveries,
                             const Manifest& manifest, Strings& notices);

}  // namespace assay
