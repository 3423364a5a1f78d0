#pragma once

#include <optional>
#include <string_view>

namespace assay {

/// The power of n in an expression such as `n^2 log n`, `N*N` or `n²`. Logarithms count for
/// nothing, and anything exponential is `exponentialDegree`. Empty if it is not such an expression.
std::optional<double> degreeOfExpression(std::string_view expression);

}  // namespace assay
