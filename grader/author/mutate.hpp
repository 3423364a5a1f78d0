#pragma once

#include "util/text.hpp"

namespace assay {

/// A source file with one small change, always within one line.
struct Mutant {
    int line = 0;
    std::string before;  ///< that line, trimmed and without a comment
    std::string after;
    std::string text;
};

/// One for each of `edits::mutationsOf`.
std::vector<Mutant> mutantsOf(const std::string& source);

}  // namespace assay
