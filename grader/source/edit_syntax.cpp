// Slips that keep a file from compiling: punctuation, and a misspelt name.

#include <algorithm>
#include <map>

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

constexpr std::size_t longestLineTried = 80;

bool startsLine(const Tokens& tokens, std::size_t at) {
    return at == 0 || at == tokens.size() || tokens.lineOf(at - 1) != tokens.lineOf(at);
}

std::size_t indentOf(const Tokens& tokens, std::size_t at) {
    if (at == tokens.size()) return 0;
    while (!startsLine(tokens, at)) --at;
    const std::size_t begin = tokens.beginOf(at);
    std::size_t indent = 0;
    for (std::size_t place = tokens.source().rfind('\n', begin) + 1; place < begin; ++place)
        indent += tokens.source()[place] == '\t' ? 4 : 1;
    return indent;
}

int surplusOf(const Tokens& tokens, const char* opening, const char* closing) {
    int surplus = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at)
        surplus += tokens[at] == opening ? 1 : tokens[at] == closing ? -1 : 0;
    return surplus;
}

// The indentation shows where a brace was meant. The compiler notices only much later.
void mendBraces(EditList& edits) {
    const Tokens& tokens = edits.tokens;
    const int surplus = surplusOf(tokens, "{", "}");
    std::vector<std::size_t> open;
    int suspects = 0;
    for (std::size_t at = 0; at <= tokens.size() && std::abs(surplus) == 1; ++at) {
        const bool closes = tokens[at] == "}";
        const std::size_t indent = indentOf(tokens, at);
        if (surplus == 1 && !open.empty() && startsLine(tokens, at) &&
            isOneOf(tokens[at - 1], {";", "}"})) {
            const std::size_t opened = indentOf(tokens, open.back());
            const bool isOutside = closes ? indent < opened : indent <= opened;
            if (isOutside || closes)
                edits.append({at - 1, at}, " }", "a missing `}`", isOutside ? suspects++ : 40);
        }
        if (surplus == 1 && tokens[at] == "{") edits.replace(at, "", "a stray `{`", 45);
        if (surplus == -1 && closes) {
            const bool isOdd = open.empty() || indent != indentOf(tokens, open.back());
            edits.replace(at, "", "a stray `}`", isOdd ? 10 + suspects++ : 45);
        }
        if (surplus == -1 && at > 0 && at < tokens.size() && startsLine(tokens, at) &&
            isOneOf(tokens[at - 1], {")", "else"}) && tokens[at] != "{")
            edits.append({at - 1, at}, " {", "a missing `{`", 5 + suspects++);
        if (tokens[at] == "{") open.push_back(at);
        if (closes && !open.empty()) open.pop_back();
    }
}

void mendBrackets(EditList& edits, Span line, const char* opening, const char* closing) {
    const Tokens& tokens = edits.tokens;
    const int surplus = surplusOf(tokens, opening, closing);
    if (std::abs(surplus) != 1) return;
    const char *extra = surplus > 0 ? opening : closing, *lacking = surplus > 0 ? closing : opening;
    const std::string missing = format("a missing `{}`", lacking);
    for (std::size_t at = line.first; at < line.end; ++at) {
        if (tokens[at] == extra) edits.replace(at, "", format("a stray `{}`", extra), 16);
        const bool endsValue = tokens.isName(at) || tokens.isLiteral(at) ||
                               isOneOf(tokens[at], {")", "]", "++", "--"});
        const bool isClearEnd = isOneOf(tokens[at + 1], {";", "{", "return"}) ||
                                startsLine(tokens, at + 1) || tokens.isName(at + 1);
        if (surplus > 0 && endsValue)
            edits.append({at, at + 1}, closing, missing, isClearEnd ? 6 : 22);
        if (surplus < 0 && isOneOf(tokens[at], {"if", "while", "for", "=", "return", "("}))
            edits.append({at, at + 1}, opening, missing, 14);
    }
}

void mendSeparators(EditList& edits, Span near) {
    const Tokens& tokens = edits.tokens;
    for (std::size_t at = near.first; at < near.end; ++at) {
        const bool endsValue =
            tokens.isName(at) || tokens.isLiteral(at) ||
            isOneOf(tokens[at], {")", "]", "++", "--", "break", "continue", "return", "}"});
        const bool meetsNext = startsLine(tokens, at + 1) || tokens[at + 1] == "}" ||
                               isWordCharacter(tokens[at + 1][0]);
        if (endsValue && meetsNext && tokens[at + 1] != ";") {
            const bool isLikely = startsLine(tokens, at + 1) && tokens[at] != "}";
            edits.append({at, at + 1}, ";", "a missing `;`", isLikely ? 2 : 18);
        }
        if (isOneOf(tokens[at], {",", ":", "."}) && !tokens.isTypeArgument(at)) {
            edits.replace(at, ";", format("`{}` in place of `;`", tokens[at]),
                          startsLine(tokens, at + 1) ? 4 : 28);
        }
        if (tokens[at] == ";" && tokens[at - 1] == ")" && tokens[at + 1] == "{")
            edits.replace(at, "", "a stray `;`", 4);
    }
}

void mendSpelling(EditList& edits, Span line) {
    const Tokens& tokens = edits.tokens;
    std::map<std::string, int> counts;
    for (const Tokens* file : {&tokens, &edits.stub.tokens}) {
        for (std::size_t at = 0; at < file->size(); ++at) {
            if (isWordCharacter((*file)[at][0]) && !isDigit((*file)[at][0])) ++counts[(*file)[at]];
        }
    }
    for (const char* usual : {"true", "false", "return", "while", "else", "size", "length"})
        ++counts[usual];
    for (std::size_t at = line.first; at < line.end; ++at) {
        const std::string& name = tokens[at];
        if (!tokens.isName(at) || counts[name] > 2 || name.size() > 40) continue;
        for (const auto& [other, count] : counts) {
            if (other.size() > 40 || other == name) continue;
            const std::size_t distance = editDistance(lowerCase(name), lowerCase(other));
            if (distance <= std::min<std::size_t>(2, name.size() / 3))
                edits.replace(at, other, "a name is misspelt", 8 + 4 * static_cast<int>(distance));
        }
        if (isOneOf(name, {"size", "length"}) && tokens[at - 1] == ".") {
            const Span used{at, tokens[at + 1] == "(" ? at + 3 : at + 1};
            for (const char* other : {"size()", "length", "length()"})
                edits.replace(used, other, "a size is asked for in the wrong way", 20);
        }
    }
}

}  // namespace

void editSyntax(EditList& edits, int line) {
    const Tokens& tokens = edits.tokens;
    if (tokens.size() == 0) return;
    mendBraces(edits);
    Span own;
    while (own.first + 1 < tokens.size() && tokens.lineOf(own.first) < line) ++own.first;
    own.end = own.first + 1;
    while (!startsLine(tokens, own.end) && own.size() < longestLineTried) ++own.end;
    // A compiler may notice only on the next line.
    Span near{own.first - (own.first > 0 ? 1 : 0), own.end};
    mendSeparators(edits, near);
    while (!startsLine(tokens, near.first) && near.size() < 2 * longestLineTried) --near.first;
    mendBrackets(edits, near, "(", ")");
    mendBrackets(edits, near, "[", "]");
    if (!tokens.isBalanced()) return;
    mendSpelling(edits, own);
    if (const std::string& opening = edits.context.dialect.usualOpening; !opening.empty()) {
        const std::size_t first =
            tokens[0] == "package" ? tokens.find({0, tokens.size() - 1}, {";"}) + 1 : 0;
        if (first < tokens.size())
            edits.prepend({first, first + 1}, opening + " ", format("a missing `{}`", opening), 15);
    }
}

}  // namespace assay::edits
