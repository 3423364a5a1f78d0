#pragma once

#include "checker/case.hpp"

namespace assay {

/// The calls of a failed case that matter, as positions in its list.
struct Blame {
    std::size_t culprit = 0;
    /// The calls before it in its program or, if it is in none, others that the failure rests on.
    std::vector<std::size_t> others;
    /// Which side of the comparison the culprit gave, if either.
    enum class Side { Neither, Actual, Expected } side = Side::Neither;
};

/// How a call's result compares with the reference's for the same input.
enum class Likeness { Unknown, Same, Different };
using CompareWithReference = std::function<Likeness(const MadeCall&)>;

/// Finds the call whose result failed the assertion, by its value. Where none has that value, the
/// assertion may rest on any call since the last one passed. Among several, one that differs from
/// the reference is blamed.
/// The case must have a call.
Blame blameFor(const Case& failed, const CompareWithReference& compare);

}  // namespace assay
