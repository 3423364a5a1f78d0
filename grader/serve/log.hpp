#pragma once

#include <cstdio>

#include "util/unicode.hpp"

namespace assay {

/// For the server's log, which must never hold a token. It goes on after a line that was lost.
inline void logLine(const std::string& text) {
    std::fputs((printable(text) + "\n").c_str(), stderr);
}

}  // namespace assay
