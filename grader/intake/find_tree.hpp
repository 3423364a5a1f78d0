#pragma once

#include "intake/candidates.hpp"
#include "rubric/rubric.hpp"

namespace assay {

/// Every handed-in file that could be one of the deliverable's.
std::vector<Candidate> candidatesInTree(const Submission& submission,
                                        const Deliverable& deliverable, const TemplateFiles& given);

/// Puts a student's files back in the template's folders, whether they came nested in others or
/// flattened. Code that lies beside them is added, to be compiled if it is needed.
Answer findTree(const Submission& submission, const Deliverable& deliverable,
                const TemplateFiles& given);

}  // namespace assay
