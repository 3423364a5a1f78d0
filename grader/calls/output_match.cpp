#include "calls/output_match.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

struct PrintedNumber {
    double value = 0;
    std::string_view text;  ///< empty if there is no number
};

/// A position in one of the two outputs.
struct OutputCursor {
    std::string_view text;
    std::size_t at = 0;

    bool isAtEnd() const { return at == text.size(); }
    char peek(std::size_t ahead = 0) const {
        return at + ahead < text.size() ? text[at + ahead] : ' ';
    }
    char previous() const { return at > 0 ? text[at - 1] : ' '; }

    std::string_view takeGap() {
        const std::size_t start = at;
        while (!isAtEnd() && isWhiteSpace(text[at])) ++at;
        return text.substr(start, at - start);
    }

    PrintedNumber number() const {
        const std::size_t sign = peek() == '-' || peek() == '+' ? 1 : 0;
        if (isDigit(previous()) || !isDigit(peek(peek(sign) == '.' ? sign + 1 : sign))) return {};
        PrintedNumber found;
        const char* start = text.data() + at;
        const auto [end, error] = std::from_chars(start + (peek() == '+' ? 1 : 0),
                                                  text.data() + text.size(), found.value);
        if (error == std::errc()) found.text = {start, end};
        return found;
    }
};

bool continuesNumber(char before, const OutputCursor& next) {
    const bool digitFollows = isDigit(next.peek()) || (next.peek() == '.' && isDigit(next.peek(1)));
    return digitFollows && (isDigit(before) || before == '.' || before == '-');
}

char foldedLetter(char character) {
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a')
                                                : character;
}

/// Walks both outputs once: a gap of white space, then a number or a character, and so on.
class OutputMatcher {
public:
    enum class Gaps { ByRules, Overlooked };

    OutputMatcher(std::string_view actual, std::string_view expected, const OutputRules& rules,
                  Gaps gaps, FreeGaps free = {})
        : actual_{actual},
          expected_{expected},
          rules_(rules),
          gaps_(gaps),
          free_(std::move(free)) {}

    std::optional<OutputMismatch> run() {
        for (;;) {
            const OutputMismatch start{actual_.at, expected_.at};
            const char last = expected_.previous();
            const std::string_view got = actual_.takeGap(), wanted = expected_.takeGap();
            if (got != wanted && !isFree(start) && !allowsGap(got, wanted, last))
                return placeInGap(start, got, wanted);
            if (actual_.isAtEnd() && expected_.isAtEnd()) return std::nullopt;
            if (!takeNumber() && !takeCharacter()) return OutputMismatch{actual_.at, expected_.at};
        }
    }

private:
    bool isFree(OutputMismatch start) const {
        const auto hasOne = [](const auto& offsets, std::size_t from, std::size_t to) {
            return std::ranges::lower_bound(offsets, from) != std::ranges::lower_bound(offsets, to);
        };
        return hasOne(free_.actual, start.actual, actual_.at) ||
               hasOne(free_.expected, start.expected, expected_.at);
    }

    bool allowsGap(std::string_view got, std::string_view wanted, char last) const {
        const bool bothSeparate = !got.empty() && !wanted.empty();
        if (gaps_ == Gaps::ByRules && rules_.compare == Compare::Exact) return false;
        // If only one has ended, the other's next character is the difference.
        if (actual_.isAtEnd() || expected_.isAtEnd()) return true;
        if (gaps_ == Gaps::Overlooked) return bothSeparate || !continuesNumber(last, expected_);
        if (rules_.compare == Compare::Tokens) return bothSeparate || expected_.at == wanted.size();
        const auto indentOf = [](std::string_view gap) { return gap.substr(gap.rfind('\n') + 1); };
        return std::ranges::count(got, '\n') == std::ranges::count(wanted, '\n') &&
               indentOf(got) == indentOf(wanted);
    }

    // Past the line ends that both gaps have.
    OutputMismatch placeInGap(OutputMismatch place, std::string_view got,
                              std::string_view wanted) const {
        for (;;) {
            const std::size_t one = got.find('\n') + 1, other = wanted.find('\n') + 1;
            if (one == 0 || other == 0 ||
                (rules_.compare == Compare::Exact && got.substr(0, one) != wanted.substr(0, other)))
                return place;
            place = {place.actual + one, place.expected + other};
            got.remove_prefix(one);
            wanted.remove_prefix(other);
        }
    }

    bool takeNumber() {
        if (!rules_.absoluteTolerance && !rules_.relativeTolerance) return false;
        const PrintedNumber wanted = expected_.number();
        if (wanted.text.empty()) return false;
        const PrintedNumber got = actual_.number();
        const bool isWord =
            isWhiteSpace(expected_.previous()) && isWhiteSpace(expected_.peek(wanted.text.size()));
        // "area=3.14" has a measurement in it, but "2026-01-05" has none.
        const bool isMeasurement = rules_.compare == Compare::Lines && contains(wanted.text, ".");
        if (got.text.empty() || !(isWord || isMeasurement)) return false;
        const double allowed =
            std::max(rules_.absoluteTolerance.value_or(0),
                     rules_.relativeTolerance.value_or(0) * std::abs(wanted.value));
        // Decimals are not exact in binary, and one that is just on the limit is within it.
        if (std::abs(got.value - wanted.value) > allowed * (1 + 1e-9)) return false;
        actual_.at += got.text.size();
        expected_.at += wanted.text.size();
        return true;
    }

    bool takeCharacter() {
        if (actual_.isAtEnd() || expected_.isAtEnd()) return false;
        const char got = actual_.peek(), wanted = expected_.peek();
        if (got != wanted &&
            (rules_.letterCase == LetterCase::Counts || foldedLetter(got) != foldedLetter(wanted)))
            return false;
        ++actual_.at;
        ++expected_.at;
        return true;
    }

    OutputCursor actual_, expected_;
    const OutputRules& rules_;
    Gaps gaps_;
    FreeGaps free_;
};

}  // namespace

bool isWhiteSpace(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

std::string spelledOut(std::string_view text) {
    const std::string safe = printable(text);
    std::string shown;
    for (std::size_t at = 0; at < safe.size();) {
        utf8proc_int32_t code = 0;
        const auto length = static_cast<std::size_t>(
            ::utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&safe[at]),
                               static_cast<utf8proc_ssize_t>(safe.size() - at), &code));
        const bool isBlank = code > 0x7f && (::utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ||
                                             ::utf8proc_get_property(code)->ignorable != 0);
        shown += isBlank ? format("\\u{:04x}", code) : safe.substr(at, length);
        at += length;
    }
    return shown;
}

std::optional<OutputMismatch> findMismatch(std::string_view actual, std::string_view expected,
                                           const OutputRules& rules, const FreeGaps& free) {
    if (actual == expected) return std::nullopt;
    return OutputMatcher(actual, expected, rules, OutputMatcher::Gaps::ByRules, free).run();
}

std::optional<OutputMismatch> findMismatchBeyondLayout(std::string_view actual,
                                                       std::string_view expected,
                                                       const OutputRules& rules) {
    return OutputMatcher(actual, expected, rules, OutputMatcher::Gaps::Overlooked).run();
}

}  // namespace assay
