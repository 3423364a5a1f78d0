#pragma once

#include <string>
#include <string_view>

namespace assay {

bool isValidUtf8(std::string_view bytes);

/// Text that is safe to show anywhere: valid UTF-8, with stray bytes, control characters other
/// than newline and tab, and direction overrides spelled out as `\x1b` or `\u202e`.
std::string printable(std::string_view bytes);
/// Like `printable`, with newlines and tabs turned into spaces.
std::string printableLine(std::string_view bytes);

/// At most `limit` bytes of the text, cut between characters and followed by "…" when cut.
std::string shorten(std::string_view text, std::size_t limit);
/// The nearest position at or before this one at which the text can be cut.
std::size_t startOfCharacter(std::string_view text, std::size_t position);
/// The number of columns that it takes on a terminal.
std::size_t widthOf(std::string_view text);

struct DecodedText {
    std::string text;      ///< UTF-8 with LF line ends and no byte order mark
    std::string encoding;  ///< what was assumed; empty for plain UTF-8
};

/// Reads text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252.
DecodedText decodeText(std::string_view bytes);

/// Lower case without accents, composed or not, so that spellings of a name compare equal.
/// Not for a kit, which carries too little of ICU.
std::string foldedName(std::string_view name);

}  // namespace assay
