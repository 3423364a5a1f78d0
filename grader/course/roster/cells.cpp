#include "course/roster/cells.hpp"

#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {

std::string cleanCell(const std::string& raw) {
    if (std::ranges::all_of(raw, [](char byte) { return byte > '#' && byte <= '~'; })) return raw;
    std::string cell =
        trim(replaceAll(replaceAll(replaceAll(raw, "\u00a0", " "), "\u200b", ""), "\n", " "));
    while (contains(cell, "  ")) cell = replaceAll(cell, "  ", " ");
    return printableLine(cell);
}

std::string comparableId(const std::string& id) {
    return isDigits(id) ? id.substr(std::min(id.find_first_not_of('0'), id.size() - 1))
                        : lowerCase(id);
}

Strings wordsOf(const std::string& name) {
    Strings words(1);
    for (const char character : replaceAll(foldedName(name), "’", "'")) {
        if (isWordCharacter(character) && character != '_') {
            words.back() += character;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    std::erase(words, "");
    return words;
}

std::string lettersOf(const std::string& name) { return join(wordsOf(name), ""); }

bool hasDecimalComma(const std::string& number) {
    const std::size_t last = number.find_last_of(".,");
    return last != std::string::npos && number[last] == ',';
}

std::optional<Rational> numberIn(const std::string& cell) {
    static const Pattern number(R"((-?\d{1,3}(?:[,.' ]\d{3})+|-?\d*)(?:[.,](\d+))?)");
    static const Pattern unclear(R"(-?[1-9]\d{0,2},\d{3})");
    const std::string text = replaceAll(cleanCell(cell), "\u202f", " ");
    if (const auto plain = Rational::parse(text); plain && !contains(text, "/")) return plain;
    const Match match = number.fullMatch(text);
    if (!match || unclear.fullMatch(text)) return std::nullopt;
    if (match[2].empty() && text.starts_with("0,"))
        return Rational::parse(replaceAll(text, ",", "."));
    std::string whole = match[1];
    std::erase_if(whole, [](char character) { return !isDigit(character) && character != '-'; });
    return Rational::parse(whole + "." + match[2]);
}

std::optional<std::size_t> findHeading(const Strings& header,
                                       std::initializer_list<std::string_view> spellings) {
    for (std::size_t column = 0; column < header.size(); ++column) {
        if (isOneOf(lettersOf(cleanCell(header[column])), spellings)) return column;
    }
    return std::nullopt;
}

}  // namespace assay
