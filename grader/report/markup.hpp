#pragma once

#include <string>
#include <string_view>

namespace assay {

/// Any bytes as text for HTML or XML 1.0, in an element or a quoted attribute.
std::string escaped(std::string_view text);

/// A file name as one segment of a relative URL.
std::string urlSegment(std::string_view name);

}  // namespace assay
