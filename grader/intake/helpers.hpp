#pragma once

#include "intake/find_answer.hpp"

namespace assay {

/// Adds the student's own files that the answer uses. All are compiled side by side, so includes
/// are rewritten to plain names; those of provided headers then find the assignment's copy.
void addHelpers(Answer& answer, const Submission& submission, const TemplateFiles& given);

}  // namespace assay
