#pragma once

#include <charconv>
#include <string>
#include <string_view>

namespace assay {

/// The inverse of `toHex`.
inline std::string fromHex(std::string_view hex) {
    std::string bytes(hex.size() / 2, '\0');
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        unsigned value = 0;
        std::from_chars(&hex[2 * at], &hex[2 * at] + 2, value, 16);
        bytes[at] = static_cast<char>(value);
    }
    return bytes;
}

}  // namespace assay
