#pragma once

#include "intake/submission.hpp"
#include "intake/template_files.hpp"

namespace assay {

/// Adds the student's own files that the answer's files use, from the `first` on. An include is
/// rewritten to where its file is in the project; that of a provided header then finds our copy.
void addHelpers(Answer& answer, const Submission& submission, const TemplateFiles& given,
                std::size_t first = 0);

/// The note that `addHelpers` leaves for a file that it adds.
std::string helperNote(const std::string& path);

}  // namespace assay
