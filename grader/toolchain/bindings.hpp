#pragma once

#include "toolchain/checker_build.hpp"

namespace assay {

/// The macros, each as `NAME=text`, that let a binding's qualified names be taken apart.
Strings macrosForBinding(const std::string& text);

/// Whether the binding has classes, and so cannot be built before the checker is.
bool bindsClasses(const std::string& text);

/// A problem's binding with what it includes. If it needs more than it says, such as the entries
/// for what the checks do with its classes, it is compiled from a file that adds that.
std::vector<ProjectFile> bindingFiles(const Assignment& assignment, const Problem& problem,
                                      Language language, const Checker& checker);

}  // namespace assay
