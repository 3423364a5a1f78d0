#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// Applies the rubric's late policy by the times in Gradescope's submission_metadata.json, whose
/// due date (the student's own, if extended) replaces the rubric's. With no usable times it flags
/// the result and takes nothing off.
void applyGradescopeLateness(const fs::path& metadata, const Rubric& rubric, Result& result);

/// If this hand-in is past `submissions.per_hour`, when the next check is allowed; otherwise empty.
std::string nextGradescopeCheck(const fs::path& metadata, const Rubric& rubric);

}  // namespace assay
