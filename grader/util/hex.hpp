#pragma once

#include <string>
#include <string_view>

namespace assay {

/// The inverse of `toHex`.
inline std::string fromHex(std::string_view hex) {
    const auto valueOf = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; };
    std::string bytes(hex.size() / 2, '\0');
    for (std::size_t at = 0; at < bytes.size(); ++at)
        bytes[at] = static_cast<char>(16 * valueOf(hex[2 * at]) + valueOf(hex[2 * at + 1]));
    return bytes;
}

}  // namespace assay
