#pragma once

#include <functional>

#include "intake/submission.hpp"
#include "intake/template_files.hpp"
#include "rubric/rubric.hpp"

namespace assay {

using GivenFor = std::function<const TemplateFiles&(const Deliverable&)>;

/// Picks the files that answer a problem, with the student's own helpers, and says what it assumed.
Answer findAnswer(const Submission& submission, const Problem& problem, const GivenFor& given);

}  // namespace assay
