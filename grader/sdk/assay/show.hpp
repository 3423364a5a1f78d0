#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assay/shapes.hpp"

namespace assay {
namespace detail {

/// The order in which an unordered container is shown. Sorted, two of them can be compared by eye.
enum class Order { AsStored, Sorted };

std::string inBraces(std::vector<std::string> parts, Order order);
std::string showFloating(double value);
std::string showText(std::string_view text, char quote);
/// The template argument named in a __PRETTY_FUNCTION__, spelled as a person would.
std::string argumentIn(std::string_view prettyFunction);

template <class T>
std::string typeName() {
    return argumentIn(__PRETTY_FUNCTION__);
}

template <auto Value>
std::string valueName() {
    return argumentIn(__PRETTY_FUNCTION__);
}

template <class E, int... Values>
std::string showEnum(E value, std::integer_sequence<int, Values...> /*candidates*/) {
    const auto number = static_cast<long long>(value);
    std::string name;
    // An enum without a fixed underlying type cannot hold every candidate as a constant.
    if constexpr (requires { E{0}; }) {
        ((number == Values ? void(name = valueName<static_cast<E>(Values)>()) : void()), ...);
    }
    const bool named = !name.empty() && name[0] != '(' && (name[0] < '0' || name[0] > '9');
    return named ? name : typeName<E>() + "(" + std::to_string(number) + ")";
}

template <class T, class Show>
std::string showEach(const T& value, Order order, Show showPart) {
    std::vector<std::string> parts;
    const auto add = [&](const auto& part) { parts.push_back(showPart(part)); };
    if constexpr (shapes::Container<T>) {
        for (const typename T::value_type& element : value) add(element);
    } else if constexpr (shapes::Tuple<T> || shapes::Struct<T>) {
        shapes::forEachMember(value, add);
    }
    constexpr bool unordered = requires { typename T::hasher; };
    return inBraces(std::move(parts), unordered ? order : Order::AsStored);
}

}  // namespace detail

/// A value as C++ that can be pasted, such as `{{1, 2}, {3, 4}}`.
template <class T>
std::string show(const T& value, detail::Order order = detail::Order::AsStored) {
    if constexpr (std::is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
        return detail::showText({&value, 1}, '\'');
    } else if constexpr (std::is_integral_v<T>) {
        return std::to_string(value);
    } else if constexpr (std::is_enum_v<T>) {
        return detail::showEnum(value, std::make_integer_sequence<int, 32>());
    } else if constexpr (std::is_floating_point_v<T>) {
        return detail::showFloating(static_cast<double>(value));
    } else if constexpr (shapes::Text<T>) {
        return detail::showText(value, '"');
    } else if constexpr (shapes::Optional<T>) {
        if (!value) return "std::nullopt";
        const std::string inner = show(*value, order);
        return inner[0] == '{' ? detail::typeName<typename T::value_type>() + inner : inner;
    } else {
        return detail::showEach(value, order, [=](const auto& part) { return show(part, order); });
    }
}

}  // namespace assay
