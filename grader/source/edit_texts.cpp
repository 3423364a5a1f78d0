// Slips within a text that a program prints or reads by.

#include <algorithm>

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::edits {
namespace {

// Any more, and the edit would be typing the answer in.
constexpr std::size_t mostCharactersAdded = 3;
constexpr const char* textSlip = "a printed text is slightly off";

void editFormats(EditList& edits, std::size_t at) {
    static const Pattern conversion(R"(%(\.\d)?(l{0,2})([dfc]))");
    const std::string& text = edits.tokens[at];
    for (const Match& match : conversion.searchAll(text)) {
        Strings others;
        if (match[3] == "d") others = {"%d", "%ld", "%f", "%c", "%d "};
        if (match[3] == "c") others = {" %c", "%d"};
        if (match[3] == "f") others = {"%f", "%lf", "%d", "%.1f", "%.2f", "%.3f", "%.4f"};
        for (const std::string& other : others) {
            edits.replace(at, std::string(text).replace(match.position, match[0].size(), other),
                          "a format is wrong", 54);
        }
    }
}

void editEnds(EditList& edits, std::size_t at) {
    const std::string& text = edits.tokens[at];
    const std::string inner = text.substr(1, text.size() - 2);
    for (const std::string end : {R"(\n)", " "}) {
        const char* slip = "a space or a line end is missing, or too many";
        edits.replace(at, format("\"{}{}\"", inner, end), slip, 34);
        if (inner.ends_with(end))
            edits.replace(at, format("\"{}\"", inner.substr(0, inner.size() - end.size())), slip,
                          34);
        if (inner.starts_with(end))
            edits.replace(at, format("\"{}\"", inner.substr(end.size())), slip, 34);
    }
}

// How much two texts have in common at their start, and beyond that at their end.
std::pair<std::size_t, std::size_t> commonEnds(const std::string& one, const std::string& other) {
    const std::size_t shorter = std::min(one.size(), other.size());
    std::size_t head = 0, tail = 0;
    while (head < shorter && one[head] == other[head]) ++head;
    while (head + tail < shorter && one[one.size() - 1 - tail] == other[other.size() - 1 - tail])
        ++tail;
    return {head, tail};
}

// Makes of the text what would turn the one line into the other.
void editTowards(EditList& edits, std::size_t at, const WrongLine& line) {
    const std::string &text = edits.tokens[at], &actual = line.actual, &expected = line.expected;
    const auto [head, tail] = commonEnds(actual, expected);
    const std::string removed = actual.substr(head, actual.size() - head - tail);
    const std::string added = expected.substr(head, expected.size() - head - tail);
    const auto [alikeHead, alikeTail] = commonEnds(lowerCase(removed), lowerCase(added));
    const std::size_t alike = alikeHead + alikeTail;
    if (added.size() > mostCharactersAdded + alike || head + tail + alike == 0 ||
        added.find_first_of("0123456789\"\\") != std::string::npos)
        return;
    // What stands beside the difference may have come from a value, and not from the text.
    for (const std::size_t reach : {3, 1}) {
        const std::string before =
            actual.substr(head - std::min(head, reach), std::min(head, reach));
        const std::string after = actual.substr(actual.size() - tail, reach);
        for (const auto& [left, right] : {std::pair(before, after), {before, ""}, {"", after}}) {
            const std::string sought = format("{}{}{}", left, removed, right);
            const std::size_t found = sought.empty() ? std::string::npos : text.rfind(sought);
            if (found == std::string::npos || found == 0 || found + sought.size() == text.size())
                continue;
            edits.replace(at, std::string(text).replace(found + left.size(), removed.size(), added),
                          textSlip, reach == 1 ? 21 : 5);
        }
    }
    if (removed.empty() && tail == 0) {
        const std::size_t end = text.size() - (text.ends_with("\\n\"") ? 3 : 1);
        edits.replace(at, std::string(text).insert(end, added), textSlip, 21);
    }
}

// A value that should not be printed, or is printed once too often.
void dropLeadingWord(EditList& edits, std::size_t at) {
    const std::string& text = edits.tokens[at];
    const std::size_t space = text.find(' ');
    if (space != std::string::npos && space + 2 < text.size())
        edits.replace(at, "\"" + text.substr(space + 1), textSlip, 57);
}

}  // namespace

void editTexts(EditList& edits) {
    if (!edits.context.judgesOutput) return;
    for (const std::size_t at : edits.ownCode()) {
        const std::string& text = edits.tokens[at];
        if (text[0] != '"' || text.size() < 2 || contains(text, "\n")) continue;
        editFormats(edits, at);
        if (contains(edits.tokens[at - 2], "scanf")) continue;
        editEnds(edits, at);
        dropLeadingWord(edits, at);
        for (const WrongLine& line : edits.context.wrongLines) editTowards(edits, at, line);
    }
}

}  // namespace assay::edits
