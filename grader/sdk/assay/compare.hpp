#pragma once

#include <algorithm>
#include <cmath>

#include "assay/shapes.hpp"

namespace assay {

/// How far apart two floating-point numbers may be: absolutely up to 1, relatively beyond.
struct Tolerance {
    double amount = 1e-9;
};

/// Equality that reaches inside containers and structs, and is tolerant of rounding.
template <class T>
bool same(const T& left, const T& right, Tolerance tolerance = {}) {
    if constexpr (std::is_floating_point_v<T>) {
        if (!std::isfinite(left) || !std::isfinite(right)) {
            return left == right || (std::isnan(left) && std::isnan(right));
        }
        return std::abs(left - right) <= tolerance.amount * std::max<T>(1, std::abs(right));
    } else if constexpr (shapes::Optional<T>) {
        return left && right ? same(*left, *right, tolerance) : !left && !right;
    } else if constexpr (
        requires { left.begin(); } && !requires { typename T::hasher; }) {
        using Element = typename T::value_type;
        return std::equal(
            left.begin(), left.end(), right.begin(), right.end(),
            [&](const Element& a, const Element& b) { return same(a, b, tolerance); });
    } else if constexpr (shapes::Struct<T>) {
        return same(shapes::fieldsOf(left), shapes::fieldsOf(right), tolerance);
    } else if constexpr (shapes::Tuple<T>) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return (same(std::get<Index>(left), std::get<Index>(right), tolerance) && ...);
        }
        (std::make_index_sequence<std::tuple_size_v<T>>());
    } else {
        return left == right;
    }
}

}  // namespace assay
