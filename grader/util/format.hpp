#pragma once

#include <fmt/core.h>

#include <string>

namespace assay {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format, compiled once: Debian ships no static fmt, and the kit is linked statically.
template <class... Arguments>
std::string format(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
    return formatArguments(pattern, fmt::make_format_args(arguments...));
}

}  // namespace assay
