#pragma once

#include "model/evidence.hpp"
#include "model/output_rules.hpp"

namespace assay {

/// Whether a file is plainly not text. Such a one is compared byte for byte.
bool isBinary(std::string_view bytes);

/// Nothing if the output is as good as the expected one. Otherwise a failure with the first
/// differing line and its context, whose kind is Layout if only white space differs.
std::optional<Failure> compareOutput(std::string_view actual, std::string_view expected,
                                     const OutputRules& rules);

}  // namespace assay
