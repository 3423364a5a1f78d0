#pragma once

#include "toolchain/toolkit.hpp"

namespace assay::cpp {

/// Makes up for those of the errors that the student's own system would not have had: a standard
/// header that is included for them, a header of Visual Studio's, and `void main`. Lines keep their
/// numbers. False if there is nothing more of that kind; `notes` say what was done.
bool makePortable(const Problem& problem, const std::vector<Diagnostic>& errors, Project& project,
                  Strings& notes);

/// The errors of the student's own files in a build.
std::vector<Diagnostic> errorsOf(const Build& build);

}  // namespace assay::cpp
