#pragma once

#include "util/timestamp.hpp"

namespace assay {

/// Reads a date and a time as an LMS writes them for people, in any language: `Saturday, 5 December
/// 2026, 10:35 PM`, `5 déc. 2026 2235` or `2026年 12月 5日 22:35`. Empty if it is none, or could
/// be two, like `05/12/2026 22:35`.
std::optional<Timestamp> parseLocalTime(std::string_view text);

}  // namespace assay
