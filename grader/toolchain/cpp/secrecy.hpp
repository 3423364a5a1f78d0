#pragma once

#include "intake/template_files.hpp"

/// Keeps the text of the reference's files from a student's code that is compiled with them.
namespace assay::cpp {

bool hasReferenceFiles(const Project& project);

/// The file's text, out of reach of the student's macros, which could turn it into a string.
std::string shieldedText(const ProjectFile& secret, const Project& project,
                         const TemplateFiles& given);

/// Whether the source has the preprocessor, or this assembly has the assembler, copy a file in.
bool embedsFiles(const std::string& text);

}  // namespace assay::cpp
