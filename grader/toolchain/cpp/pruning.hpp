#pragma once

#include "toolchain/toolkit.hpp"

namespace assay::cpp {

/// Blanks the definitions that a compiler's errors come from, so that the rest of the unit can
/// still be built, and adds them to `omissions`. False if the errors are not of that kind.
///
/// In a harness, any definition may go. In a student's file, only a function whose head disagrees
/// with its declaration, and those that call it by that head.
bool prune(const std::string& errors, FileOwner unit, const TemplateFiles& given, Project& project,
           std::vector<Omission>& omissions);

}  // namespace assay::cpp
