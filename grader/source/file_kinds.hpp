#pragma once

#include <string_view>

namespace assay {

bool definesMain(std::string_view source);

/// Whether it includes or imports one of the usual test frameworks.
bool usesTestFramework(std::string_view source);

/// Whether a header with this path could hide one of the standard libraries' from `#include <...>`.
bool isSystemHeaderName(std::string_view name);

}  // namespace assay
