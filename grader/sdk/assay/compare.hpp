#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "assay/shapes.hpp"

namespace assay {

/// How far apart two floating-point numbers may be: absolutely up to `unit`, relatively beyond.
struct Tolerance {
    double amount = 1e-9;
    double ofFloat = amount;
    double unit = 1;
};

/// A float has about 7 digits, and a double about 16.
inline constexpr Tolerance usualTolerance{1e-9, 1e-5};

/// The usual one, but relative down to `unit` and not only to 1.
constexpr Tolerance toleranceAt(double unit) {
    return {usualTolerance.amount, usualTolerance.ofFloat, unit};
}

template <class T>
bool same(const T& left, const T& right, Tolerance tolerance = usualTolerance);

namespace detail {

template <class T>
concept Keyed = requires(const T& container, const typename T::key_type& key) {
    container.equal_range(key);
};

/// Whether a value of type T has a Number in it anywhere.
template <class Number, class T, int Depth = 0>
constexpr bool holds() {
    if constexpr (Depth > 8) {
        return false;  // A tree of itself has nothing more to show.
    } else if constexpr (requires { typename T::value_type; }) {
        return holds<Number, std::remove_cvref_t<typename T::value_type>, Depth + 1>();
    } else if constexpr (shapes::Struct<T>) {
        return holds<Number, decltype(shapes::fieldsOf(std::declval<const T&>())), Depth + 1>();
    } else if constexpr (shapes::Tuple<T>) {
        return []<std::size_t... Index>(std::index_sequence<Index...>) {
            return (
                holds<Number, std::remove_cvref_t<std::tuple_element_t<Index, T>>, Depth + 1>() ||
                ...);
        }
        (std::make_index_sequence<std::tuple_size_v<T>>());
    } else {
        return std::is_same_v<T, Number>;
    }
}

/// A number that is nearly equal for nearly equal values, and seldom for others.
template <class T>
double signatureOf(const T& value) {
    double sum = 0;
    const auto add = [&](const auto& part) { sum = 0.618 * sum + signatureOf(part); };
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        sum = static_cast<double>(value);
    } else if constexpr (shapes::Optional<T>) {
        if (value) add(*value);
    } else if constexpr (requires { value.begin(); }) {
        for (const typename T::value_type& element : value) add(element);
    } else if constexpr (shapes::Tuple<T> || shapes::Struct<T>) {
        shapes::forEachMember(value, add);
    }
    return std::isfinite(sum) ? sum : 0;
}

template <class Iterator>
auto bySignature(std::pair<Iterator, Iterator> range) {
    std::vector<std::pair<double, decltype(&*range.first)>> elements;
    for (; range.first != range.second; ++range.first)
        elements.emplace_back(signatureOf(*range.first), &*range.first);
    std::sort(elements.begin(), elements.end());
    return elements;
}

/// Whether the elements can be paired off. Nearness is not transitive, so a pair that blocks
/// another is undone (Kuhn's matching). Sorting first puts most partners side by side.
template <class Iterator>
bool sameInAnyOrder(std::pair<Iterator, Iterator> leftRange,
                    std::pair<Iterator, Iterator> rightRange, Tolerance tolerance) {
    const auto left = bySignature(leftRange), right = bySignature(rightRange);
    const std::size_t count = left.size(), nobody = count;
    if (right.size() != count) return false;
    std::vector<std::size_t> partners(count, nobody), triedFor(count, nobody);
    const auto pairOff = [&](std::size_t one, std::size_t round, const auto& again) -> bool {
        for (const bool taken : {false, true}) {
            for (std::size_t step = 0; step < 2 * count; ++step) {
                const std::size_t at = step % 2 == 0 ? one + step / 2 : one - step / 2 - 1;
                if (at >= count || (partners[at] != nobody) != taken || triedFor[at] == round ||
                    !same(*left[one].second, *right[at].second, tolerance))
                    continue;
                triedFor[at] = round;
                if (taken && !again(partners[at], round, again)) continue;
                partners[at] = one;
                return true;
            }
        }
        return false;
    };
    for (std::size_t one = 0; one < count; ++one) {
        if (!pairOff(one, one, pairOff)) return false;
    }
    return true;
}

template <class T>
bool sameInOrder(const T& left, const T& right, Tolerance tolerance) {
    using Element = typename T::value_type;
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [&](const Element& a, const Element& b) { return same(a, b, tolerance); });
}

template <Keyed T>
bool sameByKey(const T& left, const T& right, Tolerance tolerance) {
    using Key = typename T::key_type;
    if (left.size() != right.size()) return false;
    if (sameInOrder(left, right, tolerance)) return true;
    // Rounding can send a key to another bucket, or past its neighbour.
    if constexpr (holds<float, Key>() || holds<double, Key>() || holds<long double, Key>()) {
        return sameInAnyOrder(std::pair(left.begin(), left.end()),
                              std::pair(right.begin(), right.end()), tolerance);
    } else if constexpr (requires { typename T::hasher; }) {
        for (auto next = left.begin(); next != left.end();) {
            const Key* key = nullptr;
            if constexpr (requires { typename T::mapped_type; }) {
                key = &next->first;
            } else {
                key = &*next;
            }
            const auto group = left.equal_range(*key);
            if (!sameInAnyOrder(group, right.equal_range(*key), tolerance)) return false;
            next = group.second;
        }
        return true;
    } else {
        return false;
    }
}

}  // namespace detail

/// Equality that reaches inside containers and structs, and is tolerant of rounding.
template <class T>
bool same(const T& left, const T& right, Tolerance tolerance) {
    if constexpr (std::is_floating_point_v<T>) {
        if (!std::isfinite(left) || !std::isfinite(right)) {
            return left == right || (std::isnan(left) && std::isnan(right));
        }
        const double amount = std::is_same_v<T, float> ? tolerance.ofFloat : tolerance.amount;
        return std::abs(left - right) <=
               amount * std::max<long double>(tolerance.unit, std::abs(right));
    } else if constexpr (shapes::Optional<T>) {
        return left && right ? same(*left, *right, tolerance) : !left && !right;
    } else if constexpr (detail::Keyed<T>) {
        return detail::sameByKey(left, right, tolerance);
    } else if constexpr (requires { left.begin(); }) {
        return detail::sameInOrder(left, right, tolerance);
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
