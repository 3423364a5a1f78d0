#pragma once

#include <cstdint>

#include "assay/shapes.hpp"
#include "assay/signature.hpp"

/// A hash of how a signature's values travel. A student who owns a header can change what it
/// declares, so the two halves of a call compare this first.
namespace assay::shapes {

enum class Tag {
    Nothing = 1,
    Integer,
    Floating,
    Text,
    Optional,
    Container,
    Members,
    Enclosing,
    Changeable
};

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t more) {
    hash = (hash * 31 + more) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

constexpr std::uint64_t mix(Tag tag, std::uint64_t more = 0) {
    return mix(mix(0, static_cast<std::uint64_t>(tag)), more);
}

/// `Outer` are the types that T lies in, innermost first.
template <class T, class... Outer>
constexpr std::uint64_t hashOf();

template <class... Outer, template <class...> class List, class... Members>
constexpr std::uint64_t hashOfMembers(const List<Members...>* /*tag*/) {
    std::uint64_t hash = mix(Tag::Members);
    ((hash = mix(hash, hashOf<detail::Plain<Members>, Outer...>())), ...);
    return hash;
}

template <class... Outer, class Element, std::size_t Size>
constexpr std::uint64_t hashOfMembers(const std::array<Element, Size>* /*tag*/) {
    // A short array travels like a pair or a struct. A long one would exhaust the compiler's loop.
    constexpr std::size_t longest = 64;
    constexpr std::uint64_t element = hashOf<Element, Outer...>();
    std::uint64_t hash = mix(Tag::Members);
    for (std::size_t left = Size > longest ? longest : Size; left > 0; --left)
        hash = mix(hash, element);
    return Size > longest ? mix(hash, Size) : hash;
}

template <class T, class... Outer>
constexpr std::uint64_t hashOf() {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        return mix(Tag::Integer);
    } else if constexpr (std::is_floating_point_v<T>) {
        return mix(Tag::Floating);
    } else if constexpr (Text<T>) {
        return mix(Tag::Text);
    } else if constexpr (Optional<T>) {
        return mix(Tag::Optional, hashOf<typename T::value_type, Outer...>());
    } else if constexpr ((std::is_same_v<T, Outer> || ...)) {
        // A type that holds itself is named by how far out it is.
        std::uint64_t distance = 0;
        static_cast<void>(((++distance, std::is_same_v<T, Outer>) || ...));
        return mix(Tag::Enclosing, distance);
    } else if constexpr (Container<T>) {
        using Element = typename ElementOf<T>::Type;
        return mix(Tag::Container, hashOf<Element, T, Outer...>());
    } else if constexpr (Tuple<T>) {
        return hashOfMembers<T, Outer...>(static_cast<T*>(nullptr));
    } else if constexpr (Struct<T>) {
        using Fields = decltype(fieldsOf(std::declval<T&>()));
        return hashOfMembers<T, Outer...>(static_cast<Fields*>(nullptr));
    } else {
        return mix(Tag::Nothing);  // void, or a type that the codec refuses
    }
}

template <class Result, class... Parameters>
constexpr std::uint64_t hashOfSignature() {
    std::uint64_t hash = hashOf<detail::CarriedResult<Result>>();
    ((hash = mix(mix(hash, hashOf<detail::Carried<Parameters>>()),
                 mix(detail::isChangeable<Parameters, Result>() ? Tag::Changeable : Tag::Nothing))),
     ...);
    return hash;
}

}  // namespace assay::shapes
