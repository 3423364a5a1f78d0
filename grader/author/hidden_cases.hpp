#pragma once

#include "assignment/assignment.hpp"

namespace assay {

/// A sentence for each file of a kit that is a copy of a hidden case's. `visible` is the kit's
/// rubric.
Strings findHiddenCases(const fs::path& kit, const Assignment& assignment, const Rubric& visible);

}  // namespace assay
