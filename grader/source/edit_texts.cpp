// Slips within a text that a program prints.

#include <algorithm>

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::edits {
namespace {

// Any more, and the edit would be typing the answer in.
constexpr std::size_t mostCharactersAdded = 3;
constexpr int slightRarity = 7;
constexpr const char* textSlip = "a printed text is slightly off";
constexpr const char* spaceSlip = "a space or a line end is missing, or too many";

const Pattern& notFixed() {
    static const Pattern pattern(R"(%[-+ #\d.]*[hlLz]*[a-zA-Z%]|\\.|"$)");
    return pattern;
}

// Whether white space alone could turn the one line into the other, or into its start.
bool mayDifferInSpacing(const WrongLine& line) {
    static const Pattern blank(R"(\s|\\[nrt]|…|·|↵|→)");
    const auto inkOf = [](std::string text) {
        for (const Match& match : blank.searchAll(std::string(text)))
            text = replaceAll(text, match[0], "");
        return text;
    };
    const std::string actual = inkOf(line.actual), expected = inkOf(line.expected);
    return line.actual.starts_with("…") || actual.starts_with(expected) ||
           expected.starts_with(actual);
}

// A long line is shown in part, and the two may have been cut at different words.
WrongLine withoutCutEnds(WrongLine line) {
    constexpr std::size_t anchor = 3, mostSkipped = 16;
    if (!line.actual.ends_with("…") && !line.expected.ends_with("…")) return line;
    const std::size_t nearEnd = line.expected.size() - std::min(line.expected.size(), mostSkipped);
    for (std::size_t end = line.actual.size() - std::min(line.actual.size(), anchor); end > anchor;
         --end) {
        const std::size_t found = line.expected.rfind(line.actual.substr(end - anchor, anchor));
        if (found != std::string::npos && found >= nearEnd)
            return {line.actual.substr(0, end), line.expected.substr(0, found + anchor)};
    }
    return line;
}

void editEnds(EditList& edits, std::size_t at, int rarity) {
    const std::string& text = edits.tokens[at];
    const std::string inner = text.substr(1, text.size() - 2);
    for (const std::string end : {R"(\n)", " "}) {
        const auto offer = [&](const std::string& changed, const char* how) {
            edits.replace(at, format("\"{}\"", changed), spaceSlip, rarity).kin =
                format("{}\n{}", how, end);
        };
        offer(inner + end, "added");
        if (!inner.starts_with(end)) offer(end + inner, "added before");
        if (inner.ends_with(end)) offer(inner.substr(0, inner.size() - end.size()), "trailing");
        if (inner.starts_with(end)) offer(inner.substr(end.size()), "leading");
        if (inner.starts_with(end)) offer(inner.substr(end.size()) + end, "moved");
    }
    for (const auto& [old, other] : {std::pair(R"(\n)", " "),
                                     {" ", R"(\n)"},
                                     {R"(\t)", " "},
                                     {"/n", R"(\n)"},
                                     {" ", ""},
                                     {R"(\n)", ""},
                                     {R"(\n )", R"(\n)"},
                                     {" ", R"(\t)"},
                                     {R"(\t)", ""}}) {
        // A text of many words is not meant to have none of its spaces.
        if (old[0] == ' ' && std::ranges::count(text, ' ') > 1) continue;
        edits.replace(at, replaceAll(text, old, other), spaceSlip, old[0] == '/' ? 4 : rarity + 7)
            .kin = format("{}\n{}", old, other);
    }
}

// Edits the string literal at that token by the change that turns the actual line into the expected
// one.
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
    // The letter of an escape or a conversion is not printed.
    std::string plain = text;
    for (const Match& match : notFixed().searchAll(text))
        plain.replace(match.position, match[0].size(), match[0].size(), '\0');
    // What stands beside the difference may have come from a value, and not from the text.
    for (const std::size_t reach : {3, 1}) {
        const std::string before =
            actual.substr(head - std::min(head, reach), std::min(head, reach));
        const std::string after = actual.substr(actual.size() - tail, reach);
        for (const auto& [left, right] : {std::pair(before, after), {before, ""}, {"", after}}) {
            const std::string sought = format("{}{}{}", left, removed, right);
            const std::size_t found = sought.empty() ? std::string::npos : plain.rfind(sought);
            if (found == std::string::npos || found == 0 || found + sought.size() == text.size())
                continue;
            edits
                .replace(at, std::string(text).replace(found + left.size(), removed.size(), added),
                         textSlip, reach == 1 ? 21 : 5)
                .kin = format("{}\n{}\n{}", reach, sought, added);
        }
    }
    if (removed.empty() && tail == 0) {
        const std::size_t end = text.size() - (text.ends_with("\\n\"") ? 3 : 1);
        edits.replace(at, std::string(text).insert(end, added), textSlip, 21).kin =
            "at the end\n" + added;
    }
}

/// The longest way in which two lines agree, if capitals are overlooked.
class LineAlignment {
public:
    explicit LineAlignment(const WrongLine& line)
        : actual_(lowerCase(line.actual)), expected_(line.expected), partners_(actual_.size()) {
        const std::string wanted = lowerCase(expected_);
        std::vector common(actual_.size() + 1, std::vector<int>(wanted.size() + 1));
        for (std::size_t one = actual_.size(); one-- > 0;) {
            for (std::size_t other = wanted.size(); other-- > 0;) {
                common[one][other] = actual_[one] == wanted[other]
                                         ? common[one + 1][other + 1] + 1
                                         : std::max(common[one + 1][other], common[one][other + 1]);
            }
        }
        for (std::size_t one = 0, other = 0; one < actual_.size() && other < wanted.size();) {
            if (actual_[one] == wanted[other]) {
                partners_[one++] = other++;
            } else {
                ++(common[one + 1][other] >= common[one][other + 1] ? one : other);
            }
        }
    }

    /// What stands in the expected line for this part of the actual one, and beside it.
    std::string counterpartOf(std::size_t begin, std::size_t end) const {
        while (begin > 0 && !partners_[begin - 1]) --begin;
        while (end < partners_.size() && !partners_[end]) ++end;
        const std::size_t from = begin == 0 ? 0 : *partners_[begin - 1] + 1;
        return expected_.substr(
            from, (end == partners_.size() ? expected_.size() : *partners_[end]) - from);
    }

private:
    std::string actual_, expected_;
    std::vector<std::optional<std::size_t>> partners_;
};

// The characters that one text has more of than the other, without capitals and spaces.
std::string surplusCharacters(const std::string& text, const std::string& other) {
    std::string surplus = replaceAll(lowerCase(text), " ", "");
    for (const char character : lowerCase(other)) {
        if (const std::size_t at = surplus.find(character); at != std::string::npos)
            surplus.erase(at, 1);
    }
    std::ranges::sort(surplus);
    return surplus;
}

// Respells every fixed part of the text that is found in the line, so it mends several spots.
std::string respelt(const std::string& text, const WrongLine& line,
                    const LineAlignment& alignment) {
    std::string changed = "\"";
    std::size_t from = 1, printed = 0;
    for (const Match& match : notFixed().searchAll(text)) {
        const std::string fixed = text.substr(from, match.position - from);
        // Words may also be missing before a value that starts the text.
        const bool isSought = !fixed.empty() || (from == 1 && match[0][0] == '%');
        const std::size_t found = isSought ? line.actual.find(fixed, printed) : std::string::npos;
        if (found != std::string::npos) printed = found + fixed.size();
        const std::string other =
            found == std::string::npos ? fixed : alignment.counterpartOf(found, printed);
        if (other != fixed && other.find_first_of("\"\\%") != std::string::npos) return text;
        changed += other + match[0];
        from = match.position + match[0].size();
    }
    return changed;
}

void alignWith(EditList& edits, std::size_t at, const WrongLine& line,
               const LineAlignment& alignment) {
    static const Pattern printsNumber(R"(%[\d.]*l*[dfiu])");
    const std::string& text = edits.tokens[at];
    const std::string changed = respelt(text, line, alignment);
    if (changed == text) return;
    const std::string added = surplusCharacters(changed, text);
    const std::string removed = surplusCharacters(text, changed);
    // With most of its letters changed it is another text, and not a misspelt one.
    const bool isSlight =
        added.size() <= mostCharactersAdded && 2 * removed.size() < text.size() - 2;
    // The words around a number that the program has worked out are not the answer.
    const bool isLabel = printsNumber.search(text) && std::ranges::any_of(line.expected, isDigit);
    if (std::ranges::any_of(added, isDigit) || (!isSlight && !isLabel)) return;
    const bool isSpacing = replaceAll(changed, " ", "") == replaceAll(text, " ", "");
    const char* slip = isSpacing ? spaceSlip : isSlight ? textSlip : "a number has the wrong label";
    edits.replace(at, changed, slip, isSlight ? slightRarity : 23).kin =
        format("respelt\n{}\n{}", added, removed);
}

// Texts that were not copied with care are each off in a way of their own, for one reason.
void joinRespellings(EditList& edits) {
    std::vector<Edit> respellings;
    for (const Edit& edit : edits.all) {
        const bool isNew = findBy(respellings, &Edit::begin, edit.begin) == nullptr;
        if (isNew && edit.kin.starts_with("respelt") && edit.region.kind != Region::Kind::None &&
            edit.rarity == slightRarity)
            respellings.push_back(edit);
    }
    if (respellings.size() < 2) return;
    Edit& whole = edits.all.emplace_back(respellings[0]);
    whole.repeats.assign(respellings.begin() + 1, respellings.end());
    whole.slip = textSlip;
    whole.kin.clear();
    whole.rarity = 22;
}

// A branch prints the text of another.
void offerOwnTexts(EditList& edits, std::size_t at, const Strings& texts) {
    const std::string& text = edits.tokens[at];
    for (const WrongLine& line : edits.context.wrongLines) {
        for (const std::string end : {"\"", "\\n\""}) {
            const std::string other = "\"" + line.expected + end;
            if (text == "\"" + line.actual + end && has(texts, other))
                edits.replace(at, other, "a branch prints the text of another", 28);
        }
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
    std::vector<WrongLine> lines = edits.context.wrongLines;
    for (WrongLine& line : lines) line = withoutCutEnds(line);
    // Edits of spacing are tried late unless white space alone could explain every wrong line.
    const int spacingRarity = std::ranges::all_of(lines, mayDifferInSpacing) ? 30 : 75;
    const std::size_t before = edits.all.size();
    const std::vector<LineAlignment> alignments(lines.begin(), lines.end());
    Strings texts;
    for (const std::size_t at : edits.ownCode()) {
        if (edits.tokens[at][0] == '"') texts.push_back(edits.tokens[at]);
    }
    for (const std::size_t at : edits.ownCode()) {
        const std::string& text = edits.tokens[at];
        if (text[0] != '"' || text.size() < 2 || contains(text, "\n")) continue;
        editFormat(edits, at);
        if (isScanFormat(edits.tokens, at)) continue;
        editEnds(edits, at, spacingRarity);
        dropLeadingWord(edits, at);
        offerOwnTexts(edits, at, texts);
        for (std::size_t line = 0; line < lines.size(); ++line) {
            editTowards(edits, at, lines[line]);
            alignWith(edits, at, lines[line], alignments[line]);
        }
    }
    // A tab from the expected line would be shown as a space.
    for (std::size_t at = before; at < edits.all.size(); ++at)
        edits.all[at].replacement = replaceAll(edits.all[at].replacement, "\t", R"(\t)");
    joinRespellings(edits);
}

}  // namespace assay::edits
