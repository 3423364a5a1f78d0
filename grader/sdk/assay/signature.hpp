#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

/// What travels for each kind of parameter and result. Both halves of a call include this.
namespace assay::detail {

template <class T>
using Plain = std::remove_cv_t<std::remove_reference_t<T>>;

/// ASSAY_BIND_CLASS specialises this.
template <class T>
struct BoundClass : std::false_type {};

/// ASSAY_BIND_LIST and ASSAY_BIND_TREE specialise this.
template <class T>
struct BoundNode : std::false_type {};

/// An object stays in the runner, and its number travels.
struct Handle {
    std::uint32_t number;
};
constexpr std::uint32_t mostObjects = 1 << 16;

template <class T>
using Pointee = std::remove_cv_t<std::remove_pointer_t<Plain<T>>>;

enum class Passing { Value, Object, Text, Array, Nodes, InputStream, OutputStream };

template <class T>
constexpr Passing passingOf() {
    if constexpr (BoundClass<Pointee<T>>::value) {
        return Passing::Object;
    } else if constexpr (std::is_same_v<Plain<T>, std::istream>) {
        return Passing::InputStream;
    } else if constexpr (std::is_same_v<Plain<T>, std::ostream>) {
        return Passing::OutputStream;
    } else if constexpr (!std::is_pointer_v<Plain<T>>) {
        return Passing::Value;
    } else if constexpr (BoundNode<Pointee<Pointee<T>>>::value) {
        return Passing::Nodes;
    } else {
        return std::is_same_v<Pointee<T>, char> ? Passing::Text : Passing::Array;
    }
}

template <class T, Passing = passingOf<T>()>
struct CarriedFor {
    using Type = std::string;
};
template <class T>
struct CarriedFor<T, Passing::Value> {
    using Type =
        std::conditional_t<std::is_same_v<Plain<T>, std::string_view>, std::string, Plain<T>>;
};
template <class T>
struct CarriedFor<T, Passing::Object> {
    using Type = Handle;
};
template <class T>
struct CarriedFor<T, Passing::Array> {
    using Type = std::vector<Pointee<T>>;
};
template <class T>
struct CarriedFor<T, Passing::Nodes> {
    using Type = typename BoundNode<Pointee<Pointee<T>>>::Values;
};

/// The value that travels for a parameter.
template <class T>
using Carried = typename CarriedFor<T>::Type;

/// And for a result. A C string may be null; a stream is the argument again, and an object's number
/// is the checker's choice.
template <class T, Passing How = passingOf<T>()>
using CarriedResult = std::conditional_t<
    How == Passing::Text, std::optional<std::string>,
    std::conditional_t<How == Passing::Value || How == Passing::Nodes, Carried<T>, void>>;

template <class T>
constexpr bool isVariable =
    std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>;

/// Whether the callee can change the caller's argument, which then travels back.
template <class T, class Result>
constexpr bool isChangeable() {
    constexpr Passing how = passingOf<T>();
    constexpr bool pointsToVariable = !std::is_const_v<std::remove_pointer_t<Plain<T>>>;
    if constexpr (how == Passing::Nodes) {
        // A function that returns nodes has taken over those that it was given.
        return isVariable<T> || std::is_pointer_v<Pointee<T>> ||
               (pointsToVariable && passingOf<Result>() != Passing::Nodes);
    } else if constexpr (how == Passing::Text || how == Passing::Array) {
        return pointsToVariable;
    } else {
        return how == Passing::OutputStream || (how == Passing::Value && isVariable<T>);
    }
}

/// Picks one overload of a function by its parameters, whatever it returns. `Call` calls the
/// function, and tells the result where the overloads include a template, which stops deduction.
template <class Parameters>
struct Overload;

template <class... Parameters>
struct Overload<void(Parameters...)> {
    template <class Call, class Result = std::invoke_result_t<Call, Parameters...>>
    static constexpr auto of(Call /*call*/, Result (*function)(Parameters...)) {
        return function;
    }
};

}  // namespace assay::detail
