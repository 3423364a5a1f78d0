#pragma once

#include <algorithm>
#include <functional>
#include <istream>
#include <iterator>

#include "assay/show.hpp"
#include "assay/signature.hpp"

/// What a check may pass for each kind of parameter, and how that is shown.
namespace assay::detail {

struct ShownArgument {
    std::string value;
    std::string variableType;  ///< set when the argument must be a variable, not a literal
    std::string afterName;     ///< in that variable's declaration
    std::string beforeUse;
};

/// The name in a counterexample of the object with this number.
std::string nameOf(Handle object);

/// Stands for a pointer or a stream: the value that it leads to, and how to store a changed one.
template <class Parameter>
struct Indirect {
    using Value = Carried<Parameter>;
    using Element = typename Value::value_type;
    static constexpr Passing how = passingOf<Parameter>();

    Indirect() = default;
    Indirect(const Value& given) : value(given) {}
    Indirect(Value& variable) : value(variable), store([&](const Value& now) { variable = now; }) {
        if (how == Passing::OutputStream) value.clear();
    }
    Indirect(std::initializer_list<Element> given) : value(given) {}

    /// An array, or a pointer to one value or to a C string.
    template <class Given, class Array = std::remove_reference_t<Given>>
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): only for pointers
    requires std::is_convertible_v<Given, const Element*> Indirect(Given&& given) {
        const Element* first = given;
        constexpr bool isText = std::is_same_v<Value, std::string>;
        constexpr bool isWritable = std::is_convertible_v<Given, Element*>;
        if constexpr (isText && !(isWritable && std::is_array_v<Array>)) {
            value = first;
        } else if constexpr (std::is_array_v<Array>) {
            value.assign(first, first + std::extent_v<Array> - (isText ? 1 : 0));
        } else {
            value.assign(first, first + 1);
        }
        if constexpr (isWritable) {
            store = [target = &*given, room = value.size()](const Value& now) {
                const auto end = std::copy_n(now.begin(), std::min(now.size(), room), target);
                if constexpr (isText) *end = '\0';
            };
        }
    }

    template <std::derived_from<std::istream> Stream>
    requires(how == Passing::InputStream) Indirect(Stream& stream)
        : value(std::istreambuf_iterator<char>(stream), {}) {}

    template <std::derived_from<std::ostream> Stream>
    requires(how == Passing::OutputStream) Indirect(Stream& stream)
        : store([&](const Value& now) { stream << now; }) {}

    Value value;
    std::function<void(const Value&)> store;
};

template <class Class>
class Object;

template <class Parameter, Passing = passingOf<Parameter>()>
struct ArgumentFor {
    using Type = const Indirect<Parameter>&;
    static const Carried<Parameter>& valueOf(Type given) { return given.value; }
    static void store(Type given, const Carried<Parameter>& now) {
        if (given.store) given.store(now);
    }
};

template <class Parameter>
struct ArgumentFor<Parameter, Passing::Value> {
    using Type = std::conditional_t<isVariable<Parameter>, Parameter, const Carried<Parameter>&>;
    static Type valueOf(Type given) { return given; }
    static void store(Type given, Carried<Parameter>&& now) { given = std::move(now); }
};

template <class Parameter>
struct ArgumentFor<Parameter, Passing::Object> {
    using Type = const Object<Pointee<Parameter>>&;
    static Handle valueOf(Type given) { return handleOf(given); }
};

template <class Parameter>
ShownArgument showArgument(const Carried<Parameter>& value) {
    constexpr Passing how = passingOf<Parameter>();
    using Target = Pointee<Parameter>;
    if constexpr (how == Passing::Object) {
        if (std::is_rvalue_reference_v<Parameter>) return {"std::move(" + nameOf(value) + ")"};
        return {(std::is_pointer_v<Plain<Parameter>> ? "&" : "") + nameOf(value)};
    } else if constexpr (how == Passing::InputStream) {
        return {"std::istringstream(" + show(value) + ")", "auto"};
    } else if constexpr (how == Passing::OutputStream) {
        return {"std::cout"};
    } else if constexpr (how == Passing::Nodes) {
        const bool needsVariable = isVariable<Parameter> || std::is_pointer_v<Target>;
        return {"assay::newNodesOf<" + typeName<Pointee<Target>>() + ">(" + show(value) + ")",
                needsVariable ? "auto" : "", "", std::is_pointer_v<Target> ? "&" : ""};
    } else if constexpr (how == Passing::Value) {
        return {show(value), isVariable<Parameter> ? typeName<Carried<Parameter>>() : ""};
    } else if constexpr (how == Passing::Text) {
        if (!isChangeable<Parameter, void>()) return {show(value)};
        const std::size_t used = value.find_last_not_of('\0') + 1;
        return {show(value.substr(0, used)), "char",
                used == value.size() ? "[]" : "[" + std::to_string(value.size() + 1) + "]"};
    } else {
        return {show(value), typeName<Target>(), "[]"};
    }
}

}  // namespace assay::detail
