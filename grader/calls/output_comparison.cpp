#include "calls/output_comparison.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "calls/output_labels.hpp"
#include "calls/output_match.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t widestLine = 64;
constexpr int contextLines = 2;

enum class Spaces { Plain, Visible };

/// The line of an output in which an offset lies.
struct OutputLine {
    OutputLine(std::string_view output, std::size_t offset)
        : all(output), at(offset), start(all.substr(0, at).rfind('\n') + 1) {}

    std::size_t number() const { return std::ranges::count(all.substr(0, start), '\n') + 1; }
    bool exists() const { return start < all.size(); }
    std::size_t end() const { return std::min(all.find('\n', start), all.size()); }
    /// Of the last character before the offset that is not white space.
    std::size_t endOfInk() const { return all.substr(0, at).find_last_not_of(" \t\r\n\v\f") + 1; }
    bool followsLineEnd() const { return endOfInk() > 0 && endOfInk() < start; }

    std::string shown(Spaces spaces) const {
        const std::string_view line = all.substr(start, end() - start);
        const std::size_t column = at - start;
        const std::size_t from =
            column < widestLine - 8 ? 0 : startOfCharacter(line, column - widestLine / 2);
        std::string text = shorten(line.substr(from), widestLine);
        if (spaces == Spaces::Visible) {
            text = replaceAll(replaceAll(text, "·", "\\u00b7"), " ", "·");
            text = replaceAll(replaceAll(text, "\t", "→"), "\r", "␍");
            if (end() < all.size()) text += "↵";
        }
        return (from > 0 ? "…" : "") + spelledOut(text);
    }

    std::string_view all;
    std::size_t at, start;
};

struct LinePair {
    OutputLine got, wanted;

    bool looksAlike(Spaces spaces) const {
        return trim(got.shown(spaces)) == trim(wanted.shown(spaces));
    }
};

// The two lines to show for a mismatch. The matcher has skipped white space in both outputs, which
// may have moved just one of them to a new line.
LinePair linesAt(std::string_view actual, std::string_view expected, OutputMismatch mismatch) {
    LinePair pair{{actual, mismatch.actual}, {expected, mismatch.expected}};
    for (const auto& [one, other] :
         {std::pair(&pair.got, &pair.wanted), std::pair(&pair.wanted, &pair.got)}) {
        if (!one->followsLineEnd() || other->followsLineEnd()) continue;
        if (other->at < other->all.size()) {
            *one = {one->all, one->endOfInk()};
        } else {
            other->start = other->at;  // It has ended, if without a line end.
        }
        break;
    }
    return pair;
}

std::size_t firstDifference(std::string_view actual, std::string_view expected) {
    return std::ranges::mismatch(actual, expected).in1 - actual.begin();
}

std::string differingLines(const LinePair& pair, Spaces spaces) {
    const auto row = [&](const char* label, const OutputLine& line) {
        const std::size_t past = !line.exists() && !line.all.empty() && !line.all.ends_with('\n');
        return format("{:<8} {:>4} │ {}", label, line.number() + past,
                      line.exists() ? line.shown(spaces) : "(end of output)");
    };
    Strings rows;
    OutputLine earlier = pair.got;
    for (int count = 0; count < contextLines && earlier.start > 0; ++count) {
        earlier = {earlier.all, earlier.start - 1};
        earlier.at = earlier.start;
        rows.insert(rows.begin(), row("", earlier));
    }
    rows.push_back(row("expected", pair.wanted));
    rows.push_back(row("got", pair.got));
    return join(rows, "\n");
}

bool hasSameInk(std::string_view actual, std::string_view expected) {
    std::string one(actual), other(expected);
    std::erase_if(one, isWhiteSpace);
    std::erase_if(other, isWhiteSpace);
    return one == other;
}

// Negative at the end, and for bytes that are not UTF-8.
int characterAt(const OutputLine& line) {
    const std::string_view rest = line.all.substr(startOfCharacter(line.all, line.at), 4);
    utf8proc_int32_t code = -1;
    ::utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()), std::ssize(rest),
                       &code);
    return code;
}

// A letter or a quote from another alphabet may look just like the right one.
std::string remarkOnCharacter(const LinePair& pair) {
    const int got = characterAt(pair.got), wanted = characterAt(pair.wanted);
    if (got == 0xa0) return "; \\u00a0 is a no-break space, as in text pasted from a web page";
    if (got < 0 || wanted < 0 || got == wanted || std::max(got, wanted) < 0x80) return "";
    return format("; it has the character U+{:04X} in place of U+{:04X}", got, wanted);
}

Failure compareBytes(std::string_view actual, std::string_view expected) {
    constexpr std::size_t bytesBefore = 4, bytesShown = 16;
    const std::size_t at = firstDifference(actual, expected), from = at - std::min(at, bytesBefore);
    const auto shown = [&](std::string_view bytes) {
        Strings numbers;
        for (const unsigned char byte : bytes.substr(from, bytesShown))
            numbers.push_back(format("{:02x}", byte));
        if (from + bytesShown >= bytes.size()) numbers.emplace_back("(end)");
        return join(numbers, " ");
    };
    Failure failure{.kind = FailureKind::WrongAnswer,
                    .message = format("the bytes differ from offset {}", at),
                    .difference = format("expected {0:>4} │ {1}\ngot      {0:>4} │ {2}", from,
                                         shown(expected), shown(actual))};
    if (actual.size() != expected.size()) {
        failure.message +=
            format("; expected {}, got {}", countOf(expected.size(), "byte"), actual.size());
    }
    return failure;
}

std::string describeWrongLine(const LinePair& pair, const Failure& failure) {
    const auto& [got, wanted] = pair;
    if (std::ranges::all_of(got.all, isWhiteSpace))
        return format("printed nothing; expected \"{}\"", failure.expected);
    if (!got.exists()) {
        return format("the output ends too soon; expected \"{}\" on line {}", failure.expected,
                      wanted.number());
    }
    if (!wanted.exists())
        return format("line {}: expected no more output, got \"{}\"", got.number(), failure.actual);
    return format("line {}: expected \"{}\", got \"{}\"{}", got.number(), failure.expected,
                  failure.actual, remarkOnCharacter(pair));
}

}  // namespace

bool isBinary(std::string_view bytes) {
    const auto isControl = [](unsigned char byte) {
        return byte < ' ' && byte != '\x1b' && !isWhiteSpace(static_cast<char>(byte));
    };
    return bytes.find('\0') != std::string_view::npos ||
           (std::ranges::any_of(bytes, isControl) && !isValidUtf8(bytes));
}

std::optional<Failure> compareOutput(std::string_view actual, std::string_view expected,
                                     const OutputRules& rules) {
    if (actual == expected) return std::nullopt;
    if (isBinary(expected)) return compareBytes(actual, expected);
    const auto first = findMismatch(actual, expected, rules);
    if (!first) return std::nullopt;
    // A wrong value matters more than the white space before it.
    const auto beyondLayout = findMismatchBeyondLayout(actual, expected, rules);
    const bool isInSpaces = !beyondLayout || hasSameInk(actual, expected);
    Spaces spaces = isInSpaces ? Spaces::Visible : Spaces::Plain;
    const OutputMismatch mismatch = beyondLayout.value_or(*first);
    LinePair pair = isInSpaces ? LinePair{{actual, mismatch.actual}, {expected, mismatch.expected}}
                               : linesAt(actual, expected, mismatch);
    Failure failure{.kind = beyondLayout ? FailureKind::WrongAnswer : FailureKind::Layout};
    // After an extra or missing line these two may look the same; then show the first difference.
    const bool hasShifted = pair.looksAlike(spaces);
    if (hasShifted) {
        const std::size_t at = firstDifference(actual, expected);
        pair = {{actual, at}, {expected, at}};
        spaces = Spaces::Visible;
    }
    failure.expected = pair.wanted.shown(hasShifted ? spaces : Spaces::Plain);
    failure.actual = pair.got.shown(hasShifted ? spaces : Spaces::Plain);
    const std::size_t line = pair.got.number();
    if (!beyondLayout) {
        failure.message = format(
            "the output differs only in white space, first on line {} (· is a space, ↵ a line end)",
            line);
    } else if (isInSpaces) {
        failure.message = format(
            "line {}: the characters are right, but white space joins or splits a number", line);
    } else if (const std::string label = unaskedLabel(actual, expected, rules); !label.empty()) {
        failure.message = format(
            "printed \"{}\", a prompt or label that the task did not ask for; the rest is right",
            spelledOut(label));
    } else {
        failure.message = describeWrongLine(pair, failure);
        const std::size_t firstLine = OutputLine(actual, first->actual).number();
        if (firstLine < line && pair.got.exists() && pair.wanted.exists())
            failure.message += format("; white space differs too, from line {}", firstLine);
    }
    failure.difference = differingLines(pair, spaces);
    return failure;
}

}  // namespace assay
