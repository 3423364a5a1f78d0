#pragma once

#include "assignment/assignment.hpp"

namespace assay {

/// What the template or the reference holds for a language, by paths within its projects.
Strings pathsIn(const Assignment& assignment, const char* folder, Language language);

/// Whether any problem has students hand that file in.
bool isListed(const Rubric& rubric, const std::string& path);

/// Sorts the template's code into the stubs and what is provided for this deliverable.
TemplateFiles readTemplate(const Assignment& assignment, const Deliverable& deliverable);

/// Throws an InputError, with the rubric's lines, for listed files and globs that match nothing.
void checkListedFiles(const Assignment& assignment);

}  // namespace assay
