#include "util/text.hpp"

#include <algorithm>
#include <charconv>

#include "util/format.hpp"

namespace assay {

std::size_t editDistance(std::string_view left, std::string_view right) {
    std::vector distance(left.size() + 1, std::vector<std::size_t>(right.size() + 1));
    for (std::size_t row = 0; row <= left.size(); ++row) {
        for (std::size_t column = 0; column <= right.size(); ++column) {
            std::size_t& best = distance[row][column] = row + column;
            if (row == 0 || column == 0) continue;
            best = std::min(
                {distance[row - 1][column - 1] + (left[row - 1] == right[column - 1] ? 0 : 1),
                 distance[row - 1][column] + 1, distance[row][column - 1] + 1});
            if (row > 1 && column > 1 && left[row - 1] == right[column - 2] &&
                left[row - 2] == right[column - 1]) {
                best = std::min(best, distance[row - 2][column - 2] + 1);
            }
        }
    }
    return distance.back().back();
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return std::string(text.substr(first, text.find_last_not_of(blanks) - first + 1));
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& character : lower) {
        if (character >= 'A' && character <= 'Z') character += 'a' - 'A';
    }
    return lower;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
    return join(split(text, from), to);
}

std::string join(const Strings& parts, std::string_view separator) {
    std::string joined;
    for (const std::string& part : parts) {
        if (&part != parts.data()) joined += separator;
        joined += part;
    }
    return joined;
}

Strings split(std::string_view text, std::string_view separator) {
    Strings parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.emplace_back(text.substr(0, end));
        text.remove_prefix(end + separator.size());
    }
    parts.emplace_back(text);
    return parts;
}

Strings linesOf(std::string_view text) {
    Strings lines = split(text, "\n");
    if (lines.back().empty()) lines.pop_back();
    return lines;
}

std::string nthLine(const std::string& text, std::size_t index) {
    const Strings lines = split(text, "\n");
    return index < lines.size() ? lines[index] : "";
}

std::string between(const std::string& text, std::string_view before, std::string_view after) {
    const std::size_t start = text.rfind(before);
    if (start == std::string::npos) return {};
    const std::string rest = text.substr(start + before.size());
    return rest.substr(0, rest.find(after));
}

bool isDigit(char character) { return character >= '0' && character <= '9'; }

bool isDigits(std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), isDigit);
}

bool isWordCharacter(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return byte >= 0x80 || byte == '_' || isDigit(character) ||
           ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::string shellWord(const std::string& word) {
    const bool plain = !word.empty() && std::all_of(word.begin(), word.end(), [](char character) {
        return isWordCharacter(character) || contains("./-:=,+@", {&character, 1});
    });
    return plain ? word : "'" + replaceAll(word, "'", "'\\''") + "'";
}

std::string countOf(std::size_t count, std::string_view noun) {
    return format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string roughly(std::uint64_t number) {
    if (number < 10'000) return std::to_string(number);
    if (number < 1'000'000) return format("{} thousand", number / 1000);
    const bool billions = number >= 1'000'000'000;
    const double scaled = static_cast<double>(number) / (billions ? 1e9 : 1e6);
    return format("{:.4g} {}", static_cast<double>(static_cast<std::uint64_t>(scaled * 10)) / 10,
                  billions ? "billion" : "million");
}

std::string suggest(std::string_view typed, const Strings& choices) {
    if (choices.empty()) return "there is nothing to choose from";
    const std::string wanted = lowerCase(typed.substr(0, 100));
    const auto distance = [&](const std::string& choice) {
        return editDistance(wanted, lowerCase(choice));
    };
    const std::string& nearest = *std::ranges::min_element(choices, {}, distance);
    if (distance(nearest) <= std::max<std::size_t>(2, wanted.size() / 3)) {
        return format("did you mean '{}'?", nearest);
    }
    constexpr std::size_t mostListed = 16;
    Strings listed = choices;
    if (listed.size() > mostListed) {
        listed.resize(mostListed);
        listed.emplace_back("...");
    }
    return "choose from: " + join(listed, ", ");
}

std::pair<std::size_t, std::size_t> commonEnds(std::string_view one, std::string_view other) {
    const std::size_t shorter = std::min(one.size(), other.size());
    std::size_t head = 0, tail = 0;
    while (head < shorter && one[head] == other[head]) ++head;
    while (head + tail < shorter && one[one.size() - 1 - tail] == other[other.size() - 1 - tail])
        ++tail;
    return {head, tail};
}

}  // namespace assay
