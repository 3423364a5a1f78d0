#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace assay::detail {

/// The value that travels for a parameter or result.
template <class T>
using Carried = std::conditional_t<std::is_same_v<std::remove_cvref_t<T>, std::string_view>,
                                   std::string, std::remove_cvref_t<T>>;

/// Whether the callee can change the caller's argument, which then travels back.
template <class T>
constexpr bool isChangeable =
    std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>;

}  // namespace assay::detail
