#pragma once

#include "model/output_rules.hpp"

namespace assay {

/// The first place where two outputs differ, as an offset into each.
struct OutputMismatch {
    std::size_t actual = 0;
    std::size_t expected = 0;
};

std::optional<OutputMismatch> findMismatch(std::string_view actual, std::string_view expected,
                                           const OutputRules& rules);

/// The same, with white space overlooked. "1 23" and "12 3" are still different numbers.
std::optional<OutputMismatch> findMismatchBeyondLayout(std::string_view actual,
                                                       std::string_view expected,
                                                       const OutputRules& rules);

bool isWhiteSpace(char character);

}  // namespace assay
