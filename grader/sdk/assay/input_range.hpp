#pragma once

namespace assay::any_input {

enum class Range {
    Any,
    Small,  ///< 0 to 3, and the letters a and b
    Usual,  ///< natural numbers, words, and the favoured values
    Edges   ///< negative and extreme numbers, and any characters
};

/// Keeps the rest of the check to one kind of value, so that each kind can earn its own points.
void keepTo(Range range);

}  // namespace assay::any_input
