#pragma once

#include "model/output_rules.hpp"

namespace assay {

/// The first place where two outputs differ, as an offset into each.
struct OutputMismatch {
    std::size_t actual = 0;
    std::size_t expected = 0;
};

/// Offsets, in rising order, of white space that need not be the same in the other output.
struct FreeGaps {
    std::vector<std::size_t> actual, expected;
};

std::optional<OutputMismatch> findMismatch(std::string_view actual, std::string_view expected,
                                           const OutputRules& rules, const FreeGaps& free = {});

/// The first mismatch, with white space overlooked. "1 23" and "12 3" are still different numbers.
std::optional<OutputMismatch> findMismatchBeyondLayout(std::string_view actual,
                                                       std::string_view expected,
                                                       const OutputRules& rules);

bool isWhiteSpace(char character);

/// Like `printable`, with the characters that look like a space or like nothing spelled out too.
std::string spelledOut(std::string_view text);

}  // namespace assay
