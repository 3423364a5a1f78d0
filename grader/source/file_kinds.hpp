#pragma once

#include <string_view>

namespace assay {

bool definesMain(std::string_view source);

/// Whether it includes or imports one of the usual test frameworks.
bool usesTestFramework(std::string_view source);

/// Whether a header of this name would hide one of the C library's from `#include <...>`.
bool isSystemHeaderName(std::string_view name);

}  // namespace assay
