#pragma once

#include <optional>

#include "util/text.hpp"

namespace assay {

/// Which of a program's white space counts.
enum class Compare {
    Lines,   ///< all but line ends, trailing blanks and trailing empty lines
    Tokens,  ///< only that there is some between two words
    Exact
};

inline Strings namesOf(Compare /*tag*/) { return {"lines", "tokens", "exact"}; }

enum class LetterCase { Counts, Ignored };

/// When a program's output is as good as the expected one.
struct OutputRules {
    Compare compare = Compare::Lines;
    LetterCase letterCase = LetterCase::Counts;
    /// With either, numbers are compared by value, and must be within one of the two.
    std::optional<double> absoluteTolerance;
    std::optional<double> relativeTolerance;
};

}  // namespace assay
