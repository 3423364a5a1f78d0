#include "calls/output_comparison.hpp"

#include <algorithm>

#include "calls/output_match.hpp"
#include "util/format.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t widestLine = 64;
constexpr int contextLines = 2;
constexpr std::size_t longestPrompt = 120;
constexpr std::size_t mostPromptKinds = 64;

enum class Spaces { Plain, Visible };

/// The line of an output in which an offset lies.
struct OutputLine {
    OutputLine(std::string_view output, std::size_t offset)
        : all(output), at(offset), start(all.substr(0, at).rfind('\n') + 1) {}

    std::size_t number() const { return std::ranges::count(all.substr(0, start), '\n') + 1; }
    bool exists() const { return start < all.size(); }
    std::size_t end() const { return std::min(all.find('\n', start), all.size()); }

    std::string shown(Spaces spaces) const {
        const std::string_view line = all.substr(start, end() - start);
        const std::size_t column = at - start;
        const std::size_t from =
            column < widestLine - 8 ? 0 : startOfCharacter(line, column - widestLine / 2);
        std::string text = shorten(line.substr(from), widestLine);
        if (spaces == Spaces::Visible) {
            text = replaceAll(replaceAll(replaceAll(text, " ", "·"), "\t", "→"), "\r", "␍");
            if (end() < all.size()) text += "↵";
        }
        return (from > 0 ? "…" : "") + printable(text);
    }

    std::string_view all;
    std::size_t at, start;
};

std::string differingLines(const OutputLine& got, const OutputLine& wanted, Spaces spaces) {
    const auto row = [&](const char* label, const OutputLine& line) {
        return format("{:<8} {:>4} │ {}", label, line.number(),
                      line.exists() ? line.shown(spaces) : "(end of output)");
    };
    Strings rows;
    OutputLine earlier = wanted;
    for (int count = 0; count < contextLines && earlier.start > 0; ++count) {
        earlier = {wanted.all, earlier.start - 1};
        earlier.at = earlier.start;
        rows.insert(rows.begin(), row("", earlier));
    }
    rows.push_back(row("expected", wanted));
    rows.push_back(row("got", got));
    return join(rows, "\n");
}

bool looksLikePrompt(std::string_view text) {
    if (text.size() > longestPrompt) return false;
    const std::string lower = lowerCase(trim(text));
    if (lower.ends_with(':') || lower.ends_with('?') || lower.ends_with('>'))
        return lower.find_first_not_of("0123456789 :") != std::string::npos;
    return std::ranges::any_of(Strings{"enter", "input", "please", "type ", "give "},
                               [&](const std::string& word) { return contains(lower, word); });
}

/// Takes from an output the prompts that the expected one does not have.
class PromptRemover {
public:
    explicit PromptRemover(std::string_view expected) : expected_(expected) {}

    std::string without(std::string_view actual) {
        std::string rest;
        for (const std::string& whole : linesOf(actual)) {
            std::string_view line = whole;
            // The user's Enter is not echoed, so several prompts and an answer share a line.
            while (!line.empty()) {
                const std::size_t mark = line.find_first_of(":?>");
                const std::string_view head = line.substr(0, mark == line.npos ? mark : mark + 1);
                if (!isUnasked(head)) break;
                if (first.empty()) first = trim(head);
                line.remove_prefix(head.size());
            }
            rest.append(line).push_back('\n');
        }
        return rest;
    }

    std::string first;

private:
    bool isUnasked(std::string_view text) {
        if (!looksLikePrompt(text)) return false;
        // Prompts may be numbered, and the expected output is searched once for each wording.
        std::string wording(text);
        std::erase_if(wording, isDigit);
        if (!unasked_.contains(wording) && unasked_.size() < mostPromptKinds)
            unasked_[wording] = !contains(expected_, trim(text));
        return unasked_.contains(wording) && unasked_[wording];
    }

    std::string_view expected_;
    std::map<std::string, bool> unasked_;
};

// Empty unless the output would be right without its prompts.
std::string unaskedPrompt(std::string_view actual, std::string_view expected,
                          const OutputRules& rules) {
    PromptRemover remover(expected);
    const std::string rest = remover.without(actual);
    if (!remover.first.empty() && !findMismatchBeyondLayout(rest, expected, rules))
        return remover.first;
    const std::string got = trim(actual), wanted = trim(expected);
    if (!got.ends_with(wanted)) return "";
    const std::string lead = got.substr(0, got.size() - wanted.size());
    return looksLikePrompt(lead) && !isDigit(lead.back()) ? trim(lead) : "";
}

bool hasSameInk(std::string_view actual, std::string_view expected) {
    std::string one(actual), other(expected);
    std::erase_if(one, isWhiteSpace);
    std::erase_if(other, isWhiteSpace);
    return one == other;
}

}  // namespace

std::optional<Failure> compareOutput(std::string_view actual, std::string_view expected,
                                     const OutputRules& rules) {
    const auto first = findMismatch(actual, expected, rules);
    if (!first) return std::nullopt;
    // A wrong value matters more than the white space before it.
    const auto beyondLayout = findMismatchBeyondLayout(actual, expected, rules);
    const OutputMismatch mismatch = beyondLayout.value_or(*first);
    const std::size_t firstLine = OutputLine(actual, first->actual).number();
    OutputLine got(actual, mismatch.actual), wanted(expected, mismatch.expected);
    // Where a word is cut short, the line that was cut is shown, and not the one after.
    const std::size_t inkEnd = actual.substr(0, got.at).find_last_not_of(" \t\r\n") + 1;
    if (beyondLayout && inkEnd > 0 && inkEnd < got.start && wanted.at > wanted.start &&
        wanted.at < wanted.end() && !isWhiteSpace(expected[wanted.at - 1]))
        got = {actual, inkEnd};
    // An output that has ended, if without a newline, has nothing to set against a new line.
    if (got.at == actual.size() && wanted.at == wanted.start && got.number() < wanted.number())
        got.start = got.at;
    if (wanted.at == expected.size() && got.at == got.start && wanted.number() < got.number())
        wanted.start = wanted.at;

    Failure failure;
    failure.kind = FailureKind::WrongAnswer;
    Spaces spaces = Spaces::Plain;
    failure.expected = wanted.shown(spaces);
    failure.actual = got.shown(spaces);
    if (!beyondLayout) {
        failure.kind = FailureKind::Layout;
        spaces = Spaces::Visible;
        failure.message = format(
            "the output differs only in white space, first on line {} (· is a space, ↵ a line end)",
            got.number());
    } else if (hasSameInk(actual, expected)) {
        spaces = Spaces::Visible;
        failure.message =
            format("line {}: the characters are right, but white space joins or splits a number",
                   got.number());
    } else if (const std::string prompt = unaskedPrompt(actual, expected, rules); !prompt.empty()) {
        failure.message = format(
            "printed \"{}\", a prompt or label that the task did not ask for; the rest is right",
            printableLine(prompt));
    } else if (std::ranges::all_of(actual, isWhiteSpace)) {
        failure.message = format("printed nothing; expected \"{}\"", failure.expected);
    } else if (!got.exists()) {
        failure.message = format("the output ends too soon; expected \"{}\" on line {}",
                                 failure.expected, wanted.number());
    } else if (!wanted.exists()) {
        failure.message =
            format("line {}: expected no more output, got \"{}\"", got.number(), failure.actual);
    } else {
        failure.message = format("line {}: expected \"{}\", got \"{}\"", got.number(),
                                 failure.expected, failure.actual);
        if (firstLine < got.number())
            failure.message += format("; white space differs too, from line {}", firstLine);
    }
    failure.difference = differingLines(got, wanted, spaces);
    return failure;
}

}  // namespace assay
