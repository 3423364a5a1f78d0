#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

using Strings = std::vector<std::string>;

bool contains(std::string_view text, std::string_view part);
std::string trim(std::string_view text);
std::string lowerCase(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
std::string join(const Strings& parts, std::string_view separator);
Strings split(std::string_view text, std::string_view separator);
/// The lines of a text; a final newline does not start another.
Strings linesOf(std::string_view text);
/// The line with this index; empty if there is none.
std::string nthLine(const std::string& text, std::size_t index);
/// What follows the last `before`, up to the next `after`; empty if there is no `before`.
std::string between(const std::string& text, std::string_view before, std::string_view after);

bool isDigit(char character);
bool isDigits(std::string_view text);
/// True for the characters of an identifier, any non-ASCII byte included.
bool isWordCharacter(char character);
/// A decimal integer that fills the whole text. `010` is ten.
std::optional<std::int64_t> parseInteger(std::string_view text);

/// Quoted for a shell, if it needs that.
std::string shellWord(const std::string& word);

/// "1 file", "2 files".
std::string countOf(std::size_t count, std::string_view noun);
/// "950", "12 thousand", "1.5 million".
std::string roughly(std::uint64_t number);

/// Swapping two neighbours counts as one edit.
std::size_t editDistance(std::string_view left, std::string_view right);

/// "did you mean 'x'?" for a likely typo, otherwise the list of choices.
std::string suggest(std::string_view typed, const Strings& choices);

/// How many bytes two texts have in common at their start, and beyond that at their end.
std::pair<std::size_t, std::size_t> commonEnds(std::string_view one, std::string_view other);

}  // namespace assay
