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

/// Changes comparisons, arithmetic, constants, min and max, negates conditions and drops
/// statements. It works on the text, so some mutants will not compile.
std::vector<Mutant> mutantsOf(const std::string& source);

}  // namespace assay
