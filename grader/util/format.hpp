#pragma once

#include <fmt/core.h>

#include <string>

namespace assay {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments);

struct Format {
    template <class... Arguments>
    std::string operator()(fmt::format_string<const Arguments&...> pattern,
                           const Arguments&... arguments) const {
        return formatArguments(pattern, fmt::make_format_args(arguments...));
    }
};

/// fmt::format, compiled once: Debian ships no static fmt, and the kit is linked statically. It is
/// an object, so that a std::string argument does not bring std::format into the running.
inline constexpr Format format;

}  // namespace assay
