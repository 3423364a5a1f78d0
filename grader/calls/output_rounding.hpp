#pragma once

#include <string>
#include <string_view>

namespace assay {

/// The expected output, with the actual one's spelling of each decimal that differs only as
/// rounding would make it: by one in its last place, or by the precision of a `float`.
std::string roundedLike(std::string_view actual, std::string_view expected);

}  // namespace assay
