#include "util/unicode.hpp"

#include <unicode/utf8.h>
#include <utf8proc.h>

#include "util/format.hpp"
#include "util/text.hpp"

namespace assay {
namespace {

struct Character {
    UChar32 code;  ///< negative if the bytes are not UTF-8
    std::string_view bytes;
};

Character takeCharacter(std::string_view& text) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const auto size = static_cast<std::int64_t>(text.size());
    std::int64_t length = 0;
    UChar32 code = 0;
    U8_NEXT(bytes, length, size, code);  // NOLINT(bugprone-inc-dec-in-conditions)
    const Character character{code, text.substr(0, length)};
    text.remove_prefix(length);
    return character;
}

bool isUnsafe(UChar32 code) {
    return (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0) ||
           (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xfffe || code == 0xffff;
}

}  // namespace

bool isValidUtf8(std::string_view bytes) {
    while (!bytes.empty()) {
        if (takeCharacter(bytes).code < 0) return false;
    }
    return true;
}

std::string printable(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const Character character = takeCharacter(bytes);
        if (!isUnsafe(character.code)) {
            text += character.bytes;
        } else if (character.code >= 0x80) {
            text += format("\\u{:04x}", character.code);
        } else {
            for (const unsigned char byte : character.bytes) text += format("\\x{:02x}", byte);
        }
    }
    // GitHub's and Azure's runners obey this mark anywhere in a log.
    return contains(text, "##[") ? replaceAll(text, "##[", "##\\x5b") : text;
}

std::string printableLine(std::string_view bytes) {
    return replaceAll(replaceAll(printable(bytes), "\n", " "), "\t", " ");
}

std::size_t startOfCharacter(std::string_view text, std::size_t position) {
    if (position >= text.size()) return text.size();
    auto start = static_cast<std::int64_t>(position);
    while (start > 0 && position - start < U8_MAX_LENGTH && U8_IS_TRAIL(text[start])) --start;
    // A longer run of such bytes is no character, and may be cut anywhere.
    return position - start < U8_MAX_LENGTH ? start : position;
}

std::string shorten(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) return std::string(text);
    return std::string(text.substr(0, startOfCharacter(text, limit))) + "…";
}

std::size_t widthOf(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const UChar32 code = takeCharacter(text).code;
        width += code < 0 ? 1 : ::utf8proc_charwidth(code);
    }
    return width;
}

}  // namespace assay
