#pragma once

#include "course/export/feedback_files.hpp"
#include "course/export/lms_marks.hpp"

namespace assay {

/// Every student, ready or not.
std::string renderGradesCsv(const std::vector<Result>& results);

/// For each result, how the class's own LMS will not get it as it is.
std::vector<Doubts> exportFlagsOf(const std::vector<Result>& results,
                                  const std::vector<Delivery>& deliveries,
                                  const Manifest& manifest);

/// Each LMS's import file, with only the rows that are sure. Adds to `notices` what the instructor
/// should know.
ClassFiles renderImportFiles(const std::vector<Result>& results,
                             const std::vector<Delivery>& deliveries, const Manifest& manifest,
                             Strings& notices);

}  // namespace assay
