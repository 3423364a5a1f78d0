#include "util/unicode.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "util/format.hpp"
#include "util/text.hpp"

namespace assay {
namespace {

struct Character {
    char32_t code;
    std::size_t length;
};

std::optional<Character> firstCharacter(std::string_view bytes) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    if (lead < 0x80) return Character{lead, 1};
    const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || bytes.size() < length) return std::nullopt;
    char32_t code = lead & (0x7fU >> length);
    for (const char byte : bytes.substr(1, length - 1)) {
        if ((byte & 0xc0) != 0x80) return std::nullopt;
        code = code << 6 | (byte & 0x3f);
    }
    constexpr std::array<char32_t, 5> smallest = {0, 0, 0x80, 0x800, 0x10000};
    if (code < smallest[length] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
        return std::nullopt;
    }
    return Character{code, length};
}

void appendUtf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(0xff80 >> trailing | code >> (6 * trailing));
    for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80 | (code >> shift & 0x3f));
    }
}

bool isUnsafe(char32_t code) {
    return (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0) ||
           (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
           code == 0xfffe || code == 0xffff;
}

enum class ByteOrder { Little, Big };

std::optional<ByteOrder> utf16Order(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe")) return ByteOrder::Little;
    if (bytes.starts_with("\xfe\xff")) return ByteOrder::Big;
    // Without a mark, mostly-ASCII text shows itself by a zero in every other byte.
    std::array<std::size_t, 2> zeros = {0, 0};
    const std::size_t sampled = std::min<std::size_t>(bytes.size(), 400);
    for (std::size_t at = 0; at < sampled; ++at) zeros[at % 2] += bytes[at] == 0 ? 1 : 0;
    if (zeros[1] > sampled / 4 && zeros[0] <= sampled / 20) return ByteOrder::Little;
    if (zeros[0] > sampled / 4 && zeros[1] <= sampled / 20) return ByteOrder::Big;
    return std::nullopt;
}

std::string fromUtf16(std::string_view bytes, ByteOrder order) {
    const auto unitAt = [&](std::size_t at) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return order == ByteOrder::Little ? second << 8 | first : first << 8 | second;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unitAt(at);
        if (code >> 10 == 0x36 && at + 3 < bytes.size() && unitAt(at + 2) >> 10 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unitAt(at) & 0x3ff));
        }
        appendUtf8(text, code >> 11 == 0x1b ? U'\ufffd' : code);
    }
    return text;
}

// Valid UTF-8 sequences are kept, because files edited on two machines mix both encodings.
std::string fromWindows1252(std::string_view bytes) {
    constexpr std::u32string_view from0x80 = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::string text;
    while (!bytes.empty()) {
        const auto byte = static_cast<unsigned char>(bytes[0]);
        const Character legacy{byte >= 0x80 && byte < 0xa0 ? from0x80[byte - 0x80] : byte, 1};
        const Character character = firstCharacter(bytes).value_or(legacy);
        appendUtf8(text, character.code);
        bytes.remove_prefix(character.length);
    }
    return text;
}

}  // namespace

bool isValidUtf8(std::string_view bytes) {
    while (!bytes.empty()) {
        const auto character = firstCharacter(bytes);
        if (!character) return false;
        bytes.remove_prefix(character->length);
    }
    return true;
}

std::string printable(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const auto character = firstCharacter(bytes);
        const std::size_t length = character ? character->length : 1;
        if (character && !isUnsafe(character->code)) {
            text += bytes.substr(0, length);
        } else if (length == 1) {
            text += format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
        } else {
            text += format("\\u{:04x}", static_cast<unsigned>(character->code));
        }
        bytes.remove_prefix(length);
    }
    // GitHub's and Azure's runners obey this mark anywhere in a log.
    return contains(text, "##[") ? replaceAll(text, "##[", "##\\x5b") : text;
}

std::string printableLine(std::string_view bytes) {
    return replaceAll(replaceAll(printable(bytes), "\n", " "), "\t", " ");
}

std::string shorten(std::string_view text, std::size_t limit) {
    if (text.size() <= limit) return std::string(text);
    while (limit > 0 && (text[limit] & 0xc0) == 0x80) --limit;
    return std::string(text.substr(0, limit)) + "…";
}

std::size_t widthOf(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

DecodedText decodeText(std::string_view bytes) {
    DecodedText decoded;
    if (const auto order = utf16Order(bytes)) {
        decoded = {fromUtf16(bytes, *order), "UTF-16"};
    } else if (isValidUtf8(bytes)) {
        decoded = {std::string(bytes), ""};
    } else {
        decoded = {fromWindows1252(bytes), "Windows-1252 (Latin-1)"};
    }
    while (decoded.text.starts_with("\ufeff")) decoded.text.erase(0, 3);
    decoded.text = replaceAll(replaceAll(decoded.text, "\r\n", "\n"), "\r", "\n");
    return decoded;
}

std::string foldedName(std::string_view name) {
    // The base letters of U+00C0 to U+017F; '?' marks those that have none.
    constexpr std::string_view bases =
        "aaaaaa?ceeeeiiiidnooooo?ouuuuy??aaaaaa?ceeeeiiiidnooooo?ouuuuy?y"
        "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii??jjkkkllllllllll"
        "nnnnnnnnnoooooo??rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    std::string folded;
    while (!name.empty()) {
        const auto [code, length] = firstCharacter(name).value_or(Character{'?', 1});
        if (code >= 0xc0 && code - 0xc0 < bases.size() && bases[code - 0xc0] != '?') {
            folded += bases[code - 0xc0];
        } else if (code == 0xa0) {
            folded += ' ';
        } else if (code < 0x300 || code > 0x36f) {
            appendUtf8(folded, code);
        }
        name.remove_prefix(length);
    }
    return lowerCase(folded);
}

}  // namespace assay
