#pragma once

#include "source/definitions.hpp"
#include "toolchain/checker_build.hpp"

namespace assay {

/// The assignment's files that were read to compile the checker's sources under testcases/.
std::vector<fs::path> filesOfChecks(const Checker& checker);
/// Those of every problem's `suite`.
std::vector<fs::path> filesOfSuites(const Assignment& assignment);

std::vector<Definition> definitionsIn(const Assignment& assignment,
                                      const std::vector<fs::path>& files);

}  // namespace assay
