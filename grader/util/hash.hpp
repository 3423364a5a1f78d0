#pragma once

#include <nettle/sha2.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// SHA-256 over a list of texts. Each is framed by its length, so ("ab", "c") is not ("a", "bc").
class Hasher {
public:
    Hasher();
    Hasher& add(std::string_view text);
    Hasher& add(const std::vector<std::string>& texts);
    std::string hex() const;
    /// The first 64 bits, for seeds and shares.
    std::uint64_t number() const;

private:
    sha256_ctx state_{};
};

/// The plain SHA-256 of some bytes, as `sha256sum` prints it.
std::string sha256(std::string_view bytes);

std::string toHex(std::string_view bytes);

}  // namespace assay
