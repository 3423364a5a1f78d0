#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// An enum with a `namesOf(E)` overload that lists its spellings in order.
template <class E>
concept NamedEnum = requires(E value) {
    namesOf(value);
};

template <NamedEnum E>
std::string nameOf(E value) {
    return namesOf(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum E>
std::optional<E> enumNamed(std::string_view name) {
    const std::vector<std::string> names = namesOf(E{});
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index] == name) return static_cast<E>(index);
    }
    return std::nullopt;
}

}  // namespace assay
