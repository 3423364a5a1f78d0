#pragma once

#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>

/// Sorts the types that a call can carry into a few shapes. A binding includes this and is compiled
/// with the student's code, so it is C++17.
namespace assay::shapes {

template <class T>
inline constexpr bool Text = std::is_same_v<T, std::string>;

template <class T>
inline constexpr bool Optional = false;
template <class T>
inline constexpr bool Optional<std::optional<T>> = true;

/// A pair, a tuple or a std::array.
template <class T, class = void>
inline constexpr bool Tuple = false;
template <class T>
inline constexpr bool Tuple<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;

template <class T, class = void>
inline constexpr bool Container = false;
template <class T>
inline constexpr bool Container<
    T, std::void_t<decltype(std::declval<T&>().size()),
                   decltype(std::declval<T&>().insert(std::declval<T&>().end(),
                                                      std::declval<typename T::value_type&>()))>> =
    !Text<T>;

/// A container or tuple whose elements lie in one array.
template <class T, class = void>
inline constexpr bool Contiguous = false;
template <class T>
inline constexpr bool Contiguous<T, std::void_t<decltype(std::declval<T&>().data())>> = true;

template <class T>
inline constexpr bool Struct =
    std::is_class_v<T>&& std::is_aggregate_v<T> && !Tuple<T> && !std::is_empty_v<T>;

/// A container's element, without the const on a map's key.
template <class T, class = void>
struct ElementOf {
    using Type = typename T::value_type;
};
template <class T>
struct ElementOf<T, std::void_t<typename T::mapped_type>> {
    using Type = std::pair<typename T::key_type, typename T::mapped_type>;
};

struct AnyField {
    template <class T>
    operator T() const;
};

template <class Void, class T, class... Fields>
inline constexpr bool takesFields = false;
template <class T, class... Fields>
inline constexpr bool takesFields<std::void_t<decltype(T{Fields{}...})>, T, Fields...> = true;

template <class T, class... Fields>
constexpr std::size_t fieldCount() {
    if constexpr (takesFields<void, T, Fields..., AnyField>) {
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
    } else if constexpr (Contiguous<T>) {
        for (auto& element : value) visit(element);
    } else {
        std::apply([&](auto&... members) { (visit(members), ...); }, value);
    }
}

}  // namespace assay::shapes
