#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "util/enum_names.hpp"
#include "util/rational.hpp"

/// JSON for any struct with a `describe(field)` member that names each of its fields once.
namespace assay::json {

using Value = nlohmann::ordered_json;

template <class T>
Value from(const T& value);
template <class T>
void into(const Value& json, T& value);

/// Points are plain numbers; one that four decimals cannot hold also gets a `_exact` twin.
Value points(const Rational& value);
std::string dump(const Value& json, int indent);

struct FieldWriter {
    Value& object;

    template <class T>
    void operator()(const char* key, const T& field) {
        object[key] = from(field);
    }
    template <class T>
    void operator()(const char* key, const std::optional<T>& field) {
        if (field) (*this)(key, *field);
    }
    void operator()(const char* key, const Rational& field);
    /// Leaves the key out when the field is empty, zero or false.
    template <class T>
    void ifSet(const char* key, const T& field) {
        if constexpr (requires { field.empty(); }) {
            if (!field.empty()) (*this)(key, field);
        } else if (field != T{}) {
            (*this)(key, field);
        }
    }
};

/// Missing keys keep their defaults and unknown ones are ignored, so files outlive releases.
struct FieldReader {
    const Value& object;

    template <class T>
    void operator()(const char* key, T& field) {
        if (object.contains(key)) into(object.at(key), field);
    }
    template <class T>
    void operator()(const char* key, std::optional<T>& field) {
        if (object.contains(key)) (*this)(key, field.emplace());
    }
    void operator()(const char* key, Rational& field);
    template <class T>
    void ifSet(const char* key, T& field) {
        (*this)(key, field);
    }
};

template <class T>
concept Described = requires(T value, FieldReader reader) {
    value.describe(reader);
};

template <class T>
concept List = std::is_same_v<T, std::vector<typename T::value_type>>;

template <class T>
concept Dictionary = std::is_same_v<T, std::map<std::string, typename T::mapped_type>>;

template <class T>
Value from(const T& value) {
    if constexpr (Described<T>) {
        Value object = Value::object();
        FieldWriter writer{object};
        const_cast<T&>(value).describe(writer);
        return object;
    } else if constexpr (List<T>) {
        Value array = Value::array();
        for (const auto& element : value) array.push_back(from(element));
        return array;
    } else if constexpr (Dictionary<T>) {
        Value object = Value::object();
        for (const auto& [key, element] : value) object[key] = from(element);
        return object;
    } else if constexpr (NamedEnum<T>) {
        return nameOf(value);
    } else {
        return value;
    }
}

template <class T>
void into(const Value& json, T& value) {
    if constexpr (Described<T>) {
        FieldReader reader{json};
        value.describe(reader);
    } else if constexpr (List<T>) {
        value.clear();
        for (const Value& element : json) into(element, value.emplace_back());
    } else if constexpr (Dictionary<T>) {
        for (const auto& item : json.items()) into(item.value(), value[item.key()]);
    } else if constexpr (NamedEnum<T>) {
        value = enumNamed<T>(json.get<std::string>()).value();
    } else {
        json.get_to(value);
    }
}

constexpr int compact = -1;
constexpr int indented = 2;

template <class T>
std::string write(const T& value, int indent = compact) {
    return dump(from(value), indent);
}

/// Empty when the text is not such an object.
template <class T>
std::optional<T> read(std::string_view text) {
    try {
        const Value json = Value::parse(text);
        if (!json.is_object()) return std::nullopt;
        T value;
        into(json, value);
        return value;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

}  // namespace assay::json
