#include "checker/difference.hpp"

#include <gtest/gtest.h>

#include <charconv>

#include "assay/compare.hpp"
#include "util/format.hpp"
#include "util/text.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestPlain = 70;  // The difference shows at a glance.
constexpr std::size_t longestWhole = 300;
constexpr std::size_t bytesBefore = 30;
constexpr std::size_t excerptBytes = 80;

// A bracket, a comma, a quoted literal, or a number or name.
std::string_view takeToken(std::string_view& text) {
    constexpr std::string_view marks = "{}[](), ";
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    std::size_t end = std::min(std::max<std::size_t>(text.find_first_of(marks), 1), text.size());
    if (text.starts_with('"') || text.starts_with('\'')) {
        for (end = 1; end < text.size() && text[end] != text[0];) end += text[end] == '\\' ? 2 : 1;
        end = std::min(end + 1, text.size());
    }
    const std::string_view token = text.substr(0, end);
    text.remove_prefix(end);
    return token;
}

bool opens(std::string_view token) { return token.size() == 1 && contains("{[(", token); }

bool closes(std::string_view token) { return token.size() == 1 && contains("}])", token); }

bool areAlike(std::string_view left, std::string_view right, double tolerance) {
    const auto number = [](std::string_view token) {
        double value = NAN;
        if (token.find_first_of(".e") != std::string_view::npos)
            std::from_chars(token.data(), token.data() + token.size(), value);
        return value;
    };
    return left == right || (!std::isnan(number(left)) && tolerance > 0 &&
                             same(number(left), number(right), {tolerance}));
}

/// The first tokens that differ, and the indices that lead to them.
struct Fork {
    std::string_view actual, expected;
    std::vector<std::size_t> path;
};

std::optional<Fork> findFork(std::string_view actual, std::string_view expected, double tolerance) {
    Fork fork;
    while (!actual.empty() || !expected.empty()) {
        fork.actual = takeToken(actual);
        fork.expected = takeToken(expected);
        const bool advances = fork.actual == "," || fork.expected == ",";
        if (advances && !fork.path.empty()) ++fork.path.back();
        if (!areAlike(fork.actual, fork.expected, tolerance)) return fork;
        if (opens(fork.actual)) fork.path.push_back(0);
        if (closes(fork.actual) && !fork.path.empty()) fork.path.pop_back();
    }
    return std::nullopt;
}

std::size_t commonLength(std::string_view left, std::string_view right) {
    return std::ranges::mismatch(left, right).in1 - left.begin();
}

std::string excerpt(std::string_view text, std::size_t position) {
    const std::size_t start = startOfCharacter(text, position - std::min(position, bytesBefore));
    return (start > 0 ? "…" : "") + shorten(text.substr(start), excerptBytes);
}

// Each keeps its \n, so that a missing last one shows.
Strings linesOfLiteral(std::string_view literal) {
    Strings lines(1);
    for (std::size_t at = 1; at + 1 < literal.size(); ++at) {
        const std::string_view character = literal.substr(at, literal[at] == '\\' ? 2 : 1);
        lines.back() += character;
        at += character.size() - 1;
        if (character == "\\n") lines.emplace_back();
    }
    if (lines.back().empty()) lines.pop_back();
    return lines;
}

std::string lineDiff(const Strings& actual, const Strings& expected) {
    constexpr std::size_t mostCompared = 300, mostShown = 10;
    const std::size_t first = std::ranges::mismatch(actual, expected).in1 - actual.begin();
    const std::size_t start = first - std::min<std::size_t>(first, 1);
    const auto window = [&](const Strings& lines) {
        return Strings(lines.begin() + start,
                       lines.begin() + std::min(lines.size(), start + mostCompared));
    };
    using namespace testing::internal::edit_distance;
    const std::vector<EditType> edits = CalculateOptimalEdits(window(expected), window(actual));
    const auto isChange = [&](std::size_t at) { return at < edits.size() && edits[at] != kMatch; };
    const bool inBoth = first < actual.size() && first < expected.size();
    const std::size_t column = inBoth ? commonLength(actual[first], expected[first]) : 0;
    Strings shown;
    const auto show = [&](char mark, const Strings& lines, std::size_t index) {
        const bool farRight = index == first && column + bytesBefore > excerptBytes;
        shown.push_back(format("{} {:>4} \"{}\"", mark, index + 1,
                               excerpt(lines[index], farRight ? column : 0)));
    };
    for (std::size_t at = 0, wanted = start, got = start; at < edits.size(); ++at) {
        if (isChange(at) || isChange(at - 1) || isChange(at + 1)) {
            if (shown.size() >= mostShown) return join(shown, "\n") + "\n…";
            if (edits[at] != kAdd) show(isChange(at) ? '-' : ' ', expected, wanted);
            if (edits[at] == kAdd || edits[at] == kReplace) show('+', actual, got);
        }
        wanted += edits[at] != kAdd ? 1 : 0;
        got += edits[at] != kRemove ? 1 : 0;
    }
    return join(shown, "\n");
}

}  // namespace

Difference differenceOf(const std::string& actual, const std::string& expected, double tolerance) {
    std::optional<Fork> fork = findFork(actual, expected, tolerance);
    if (!fork) fork = findFork(actual, expected, 0);
    if (!fork) {
        return {shorten(actual, longestWhole), shorten(expected, longestWhole),
                "they differ in a part that is not shown"};
    }
    const bool inText = fork->actual.starts_with('"') && fork->expected.starts_with('"');
    const std::size_t offset = inText ? commonLength(fork->actual, fork->expected) : 0;
    const std::size_t longest = std::max(actual.size(), expected.size());
    Difference difference{actual, expected, ""};
    if (longest > longestWhole) {
        difference.actual = excerpt(actual, fork->actual.data() - actual.data() + offset);
        difference.expected = excerpt(expected, fork->expected.data() - expected.data() + offset);
    }
    std::string path;
    for (const std::size_t index : fork->path) path += format("[{}]", index);
    path = shorten(path, excerptBytes);
    const Strings actualLines = inText ? linesOfLiteral(fork->actual) : Strings();
    const Strings expectedLines = inText ? linesOfLiteral(fork->expected) : Strings();
    if (std::max(actualLines.size(), expectedLines.size()) > 1) {
        difference.place =
            format("lines{} that were expected (-) and that came instead (+):\n{}",
                   path.empty() ? "" : " of " + path, lineDiff(actualLines, expectedLines));
    } else if (longest > longestPlain && inText) {
        difference.place =
            format("the texts{} first differ here:\n- {}\n+ {}", path.empty() ? "" : " at " + path,
                   excerpt(fork->expected, offset), excerpt(fork->actual, offset));
    } else if (longest > longestPlain && !path.empty()) {
        difference.place = closes(fork->actual) ? format("it ends too soon: there is no {}", path)
                           : closes(fork->expected)
                               ? format("it is too long: there should be no {}", path)
                               : format("they first differ at {}: expected {}, got {}", path,
                                        shorten(fork->expected, excerptBytes),
                                        shorten(fork->actual, excerptBytes));
    }
    return difference;
}

}  // namespace assay
