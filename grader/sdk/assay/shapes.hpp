#pragma once

#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>

/// Sorts the types that a call can carry into a few shapes.
namespace assay::shapes {

template <class T>
concept Text = std::is_same_v<T, std::string>;

template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;

/// A pair, a tuple or a std::array.
template <class T>
concept Tuple = requires {
    std::tuple_size<T>::value;
};

template <class T>
concept Container = !Text<T> && requires(T container, typename T::value_type element) {
    container.insert(container.end(), element);
    container.size();
};

template <class T>
concept Struct = std::is_class_v<T> && std::is_aggregate_v<T> && !Tuple<T> && !std::is_empty_v<T>;

/// A container's element, without the const on a map's key.
template <class T>
struct ElementOf {
    using Type = typename T::value_type;
};
template <class T>
requires requires { typename T::mapped_type; }
struct ElementOf<T> {
    using Type = std::pair<typename T::key_type, typename T::mapped_type>;
};

struct AnyField {
    template <class T>
    operator T() const;
};

template <class T, class... Fields>
constexpr std::size_t fieldCount() {
    if constexpr (requires { T{Fields{}..., AnyField{}}; }) {
        return fieldCount<T, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

/// A struct's members as a tuple of references.
template <class T>
auto fieldsOf(T& value) {
    constexpr std::size_t count = fieldCount<std::remove_const_t<T>>();
    static_assert(count <= 10, "Assay carries structs of up to 10 members: nest a smaller struct");
    if constexpr (count == 1) {
        auto& [a] = value;
        return std::tie(a);
    } else if constexpr (count == 2) {
        auto& [a, b] = value;
        return std::tie(a, b);
    } else if constexpr (count == 3) {
        auto& [a, b, c] = value;
        return std::tie(a, b, c);
    } else if constexpr (count == 4) {
        auto& [a, b, c, d] = value;
        return std::tie(a, b, c, d);
    } else if constexpr (count == 5) {
        auto& [a, b, c, d, e] = value;
        return std::tie(a, b, c, d, e);
    } else if constexpr (count == 6) {
        auto& [a, b, c, d, e, f] = value;
        return std::tie(a, b, c, d, e, f);
    } else if constexpr (count == 7) {
        auto& [a, b, c, d, e, f, g] = value;
        return std::tie(a, b, c, d, e, f, g);
    } else if constexpr (count == 8) {
        auto& [a, b, c, d, e, f, g, h] = value;
        return std::tie(a, b, c, d, e, f, g, h);
    } else if constexpr (count == 9) {
        auto& [a, b, c, d, e, f, g, h, i] = value;
        return std::tie(a, b, c, d, e, f, g, h, i);
    } else if constexpr (count == 10) {
        auto& [a, b, c, d, e, f, g, h, i, j] = value;
        return std::tie(a, b, c, d, e, f, g, h, i, j);
    }
}

/// Calls `visit` on each member of a tuple or struct, in order.
template <class T, class Visit>
void forEachMember(T& value, Visit visit) {
    if constexpr (Struct<std::remove_const_t<T>>) {
        auto fields = fieldsOf(value);
        forEachMember(fields, visit);
    } else if constexpr (requires { value.data(); }) {
        for (auto& element : value) visit(element);
    } else {
        std::apply([&](auto&... members) { (visit(members), ...); }, value);
    }
}

}  // namespace assay::shapes
