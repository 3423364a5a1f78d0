// Edits that break right code, for mutation testing. Authors record the lines that these make, so
// their spelling must not change.

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

void mutateToken(EditList& edits, std::size_t at) {
    const std::string& text = edits.tokens[at];
    const auto mutateTo = [&](const std::string& other) { edits.replace(at, other, "", 0); };
    if (const auto number =
            isDigits(text) && text.size() < 18 ? parseInteger(text) : std::nullopt) {
        mutateTo(std::to_string(*number + 1));
        mutateTo(*number == 0 ? "(-1)" : std::to_string(*number - 1));
    } else if (text == "!") {
        mutateTo("");
    } else if (!edits.tokens.isTypeArgument(at)) {
        const bool alsoAssigns = isOneOf(text, {"*=", "/=", "%="});
        const std::string operation = alsoAssigns ? text.substr(0, 1) : text;
        for (const Alternative& other : alternativesTo(operation)) {
            if (other.isMutation) mutateTo(std::string(other.text) + (alsoAssigns ? "=" : ""));
        }
    }
}

// Gives the line's own statement: what follows an `if (...)`, if there is one.
Span negateCondition(EditList& edits, Span line) {
    const Tokens& tokens = edits.tokens;
    for (std::size_t at = line.first; at < line.end; ++at) {
        if (!isOneOf(tokens[at], {"if", "while"}) || tokens[at + 1] != "(") continue;
        const Span condition{at + 2, tokens.partnerOf(at + 1)};
        if (condition.end <= condition.first || condition.end >= line.end) return {};
        edits.replace(condition, format("!({})", tokens.textOf(condition)), "", 0);
        return {condition.end + 1, line.end};
    }
    return line;
}

// Not a declaration, without which the rest would not compile.
bool isDroppable(const Tokens& tokens, Span span) {
    if (span.empty() || tokens.find(span, {";"}) != span.end - 1) return false;
    if (isOneOf(tokens[span.first], {"return", "continue", "break", "delete", "throw", "++", "--"}))
        return true;
    std::size_t at = span.first + (tokens[span.first] == "*" ? 1 : 0);
    while (tokens[at] == "::" || tokens[at + 1] == "::") ++at;
    return isWordCharacter(tokens[at][0]) && !isOneOf(tokens[at], {"for", "switch"}) &&
           isOneOf(tokens[at + 1], {"(", "[", ".", "->", "++", "--", "=", "+=", "-=", "*=", "/="});
}

}  // namespace

std::vector<Edit> mutationsOf(const std::string& source) {
    const Context context{rowOf(Language::Cpp).dialect};
    EditList edits(source, context);
    const Tokens& tokens = edits.tokens;
    for (Span line; line.end < tokens.size();) {
        line.first = line.end;
        while (line.end < tokens.size() && tokens.lineOf(line.end) == tokens.lineOf(line.first))
            ++line.end;
        if (tokens[line.first] == "using") continue;
        for (std::size_t at = line.first; at < line.end; ++at) mutateToken(edits, at);
        if (const Span statement = negateCondition(edits, line); isDroppable(tokens, statement))
            edits.replace(statement, "{}", "", 0);
    }
    return std::move(edits.all);
}

}  // namespace assay::edits
