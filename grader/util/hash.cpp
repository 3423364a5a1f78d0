#include "util/hash.hpp"

namespace assay {
namespace {

void feed(sha256_ctx& state, std::string_view bytes) {
    sha256_update(&state, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
}

std::string digestOf(sha256_ctx state) {
    std::string digest(SHA256_DIGEST_SIZE, '\0');
    sha256_digest(&state, digest.size(), reinterpret_cast<std::uint8_t*>(digest.data()));
    return digest;
}

}  // namespace

Hasher::Hasher() { sha256_init(&state_); }

Hasher& Hasher::add(std::string_view text) {
    feed(state_, std::to_string(text.size()) + ":");
    feed(state_, text);
    return *this;
}

Hasher& Hasher::add(const std::vector<std::string>& texts) {
    add(std::to_string(texts.size()));
    for (const std::string& text : texts) add(text);
    return *this;
}

std::string Hasher::hex() const { return toHex(digestOf(state_)); }

std::uint64_t Hasher::number() const {
    std::uint64_t first = 0;
    for (const unsigned char byte : digestOf(state_).substr(0, sizeof first))
        first = first << 8 | byte;
    return first;
}

std::string sha256(std::string_view bytes) {
    sha256_ctx state{};
    sha256_init(&state);
    feed(state, bytes);
    return toHex(digestOf(state));
}

std::string toHex(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    for (const char byte : bytes) {
        hex += digits[byte >> 4 & 15];
        hex += digits[byte & 15];
    }
    return hex;
}

}  // namespace assay
