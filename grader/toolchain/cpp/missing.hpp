#pragma once

#include "toolchain/toolkit.hpp"

namespace assay::cpp {

/// A linker's symbol as a person would write it, such as `total(const std::vector<int>&)`.
std::string readableSymbol(const std::string& symbol);

/// Says once, among the evidence's diagnostics, what each failed check needed and the answer lacks.
/// If no check could run for that, it is the obstacle.
void explainMissing(const Build& build, const TemplateFiles& given, Evidence& evidence);

}  // namespace assay::cpp
