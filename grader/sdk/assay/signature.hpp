#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace assay::detail {

template <class T>
using Plain = std::remove_cv_t<std::remove_reference_t<T>>;

/// The value that travels for a parameter or result.
template <class T>
using Carried =
    std::conditional_t<std::is_same_v<Plain<T>, std::string_view>, std::string, Plain<T>>;

/// Whether the callee can change the caller's argument, which then travels back.
template <class T>
constexpr bool isChangeable =
    std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>;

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
