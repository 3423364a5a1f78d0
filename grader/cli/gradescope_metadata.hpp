#pragma once

#include "rubric/rubric.hpp"

namespace assay {

/// Applies the rubric's late policy by the times in Gradescope's submission_metadata.json, whose
/// due date (the student's own, if extended) replaces the rubric's. With no usable times it flags
/// the result and takes nothing off.
void applyGradescopeLateness(const fs::path& metadata, const Rubric& rubric, Result& result);

}  // namespace assay
