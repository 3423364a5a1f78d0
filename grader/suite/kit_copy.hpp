#pragma once

#include "model/project.hpp"

namespace assay {

/// Takes out of a suite whose hidden tests have been erased all else that could show them:
/// comments, disabled code, and the macros, enums and members that only they used. Every line keeps
/// its number. What cannot go without changing a visible test is an InputError.
void eraseTracesOfHiddenTests(std::vector<ProjectFile>& suite,
                              const std::vector<ProjectFile>& whole);

}  // namespace assay
