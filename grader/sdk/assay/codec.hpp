#pragma once

#include <cstring>

#include "assay/shapes.hpp"
#include "assay/wire.hpp"

namespace assay::wire {

// std::bit_cast, which g++ 10 lacks; a student's machine may have no newer compiler.
template <class To, class From>
To sameBits(From from) {
    To to{};
    std::memcpy(&to, &from, sizeof to);
    return to;
}

template <class T>
void refuseType() {
    static_assert(sizeof(T*) == 0,
                  "Assay cannot carry this type in a call. Use integers, floating point, "
                  "std::string, enums, standard containers, pairs, tuples, optionals or plain "
                  "structs of these; bind a class with ASSAY_BIND_CLASS, and nodes with "
                  "ASSAY_BIND_LIST or ASSAY_BIND_TREE.");
}

template <class T>
void encode(Writer& writer, const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        writer.integer(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
        writer.integer(sameBits<std::int64_t>(static_cast<double>(value)));
    } else if constexpr (shapes::Text<T>) {
        writer.text(value);
    } else if constexpr (shapes::Optional<T>) {
        writer.integer(value ? 1 : 0);
        if (value) encode(writer, *value);
    } else if constexpr (shapes::Container<T>) {
        writer.natural(value.size());
        for (const typename T::value_type& element : value) encode(writer, element);
    } else if constexpr (shapes::Tuple<T> || shapes::Struct<T>) {
        shapes::forEachMember(value, [&](const auto& member) { encode(writer, member); });
    } else {
        refuseType<T>();
    }
}

template <class T>
void decode(Reader& reader, T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        const std::int64_t number = reader.integer();
        value = static_cast<T>(number);
        if (static_cast<std::int64_t>(value) != number) throw Malformed();
    } else if constexpr (std::is_floating_point_v<T>) {
        value = static_cast<T>(sameBits<double>(reader.integer()));
    } else if constexpr (shapes::Text<T>) {
        value = reader.text();
    } else if constexpr (shapes::Optional<T>) {
        value.reset();
        if (reader.integer() != 0) decode(reader, value.emplace());
    } else if constexpr (shapes::Container<T>) {
        value.clear();
        const std::size_t count = reader.count();
        if constexpr (shapes::Contiguous<T>) {
            // No spare capacity, so that a read past the end meets the sanitizer's guard.
            value.resize(count);
            auto* elements = value.data();
            for (std::size_t index = 0; index < count; ++index) decode(reader, elements[index]);
        } else {
            for (std::size_t index = 0; index < count; ++index) {
                typename shapes::ElementOf<T>::Type element{};
                decode(reader, element);
                value.insert(value.end(), std::move(element));
            }
        }
    } else if constexpr (shapes::Tuple<T> || shapes::Struct<T>) {
        shapes::forEachMember(value, [&](auto& member) { decode(reader, member); });
    } else {
        refuseType<T>();
    }
}

}  // namespace assay::wire
