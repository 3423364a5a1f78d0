#pragma once

#include "course/manifest.hpp"

namespace assay {

/// The mark to record. There is none for an excused student, for one whom the grader failed, or
/// for a missing one whose work may be there under another name.
std::optional<Rational> markOf(const Result& result);

std::string renderGradesCsv(const std::vector<Result>& results);
std::string renderCanvasCsv(const std::vector<Result>& results, const Manifest& manifest);
/// The instructor's worksheet filled in; without one, a file for the gradebook's own CSV import.
std::string renderMoodleCsv(const std::vector<Result>& results, const Manifest& manifest);

}  // namespace assay
