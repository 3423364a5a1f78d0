// Slips with single characters.

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

/// The variable or the element that ends at that token; empty if there is none.
Span placeEndingAt(const Tokens& tokens, std::size_t last) {
    const std::size_t name = tokens[last] == "]" ? tokens.partnerOf(last) - 1 : last;
    return tokens.isName(name) ? Span{name, last + 1} : Span();
}

bool isCharacter(const EditList& edits, Span place) {
    if (place.empty()) return false;
    const Variable* variable = edits.outline.variableAt(edits.tokens[place.first], place.first);
    return variable != nullptr && edits.tokens[variable->type.end - 1] == "char" &&
           (variable->dimensions == 0 || place.size() > 1);
}

void editLiteral(EditList& edits, std::size_t at, const Strings& others) {
    const std::string& text = edits.tokens[at];
    const char* slip = "a character is wrong";
    if (text.size() == 3) {
        const std::string inner = text.substr(1, 1);
        if (edits.outline.variableAt(inner, at) != nullptr)
            edits.replace(at, inner, "a name is in quotes", 30);
        if (const char lower = lowerCase(inner)[0]; lower >= 'a' && lower <= 'z') {
            const char other = lower == inner[0] ? static_cast<char>(lower - 'a' + 'A') : lower;
            edits.replace(at, format("'{}'", other), slip, 46).kin = "case\n";
        }
    }
    for (const std::string& other : others) edits.replace(at, other, slip, 52);
}

// A loop over characters that overlooks one of the ways in which they can end.
void addEnd(EditList& edits, std::size_t at) {
    const Tokens& tokens = edits.tokens;
    const Statement* loop = edits.outline.statementAt({at, at + 1});
    if (loop == nullptr || loop->kind != Statement::Kind::Loop ||
        !loop->condition.holds({at, at + 2}) ||
        !isOneOf(tokens[at + 1], {"EOF", R"('\0')", R"('\n')", "' '"}))
        return;
    // As in `(c = getchar()) != EOF`.
    const std::size_t assigned = tokens.partnerOf(at - 1) + 1;
    const Span place = tokens[at - 1] == ")" && tokens[assigned + 1] == "="
                           ? Span{assigned, assigned + 1}
                           : placeEndingAt(tokens, at - 1);
    for (const char* end : {R"('\n')", place.size() > 1 ? R"('\0')" : "EOF"}) {
        if (place.empty() || tokens.mentions(loop->condition, end)) continue;
        edits.append({at, at + 2}, format(" && {} != {}", tokens.textOf(place), end),
                     "a loop overlooks an end of its text", 43);
    }
}

}  // namespace

void editCharacters(EditList& edits) {
    const Tokens& tokens = edits.tokens;
    const std::vector<std::size_t> code = edits.ownCode();
    Strings characters = {R"('\0')", "' '", R"('\n')"};
    for (const std::size_t at : code) {
        if (tokens[at][0] == '\'' && characters.size() < 8) addOnce(characters, tokens[at]);
    }
    for (const std::size_t at : code) {
        const std::string& text = tokens[at];
        if (text[0] == '\'') editLiteral(edits, at, characters);
        if (text == "!=") addEnd(edits, at);
        const bool meetsCharacter =
            isOneOf(tokens[at - 1], {"<", "<=", ">", ">=", "==", "!=", "="}) &&
            isCharacter(edits, placeEndingAt(tokens, at - 2));
        if (meetsCharacter && text.size() == 1 && isDigits(text) && tokens[at - 1] != "=")
            edits.replace(at, format("'{}'", text), "a digit lacks its quotes", 44).kin =
                "quotes\n";
        if (meetsCharacter && text[0] == '"' && text.size() == (text[1] == '\\' ? 4U : 3U)) {
            Edit& edit = edits.replace(at, format("'{}'", text.substr(1, text.size() - 2)),
                                       "a character is in double quotes", 5);
            edit.kin = edit.slip + "\n";
            edit.mayMendErrors = true;
        }
        const Span place = placeEndingAt(tokens, at);
        if (isCharacter(edits, place) && isOneOf(tokens[place.first - 1], {"+", "+="}) &&
            isOneOf(tokens[at + 1], {";", ")"}))
            edits.append(place, " - '0'", "a digit is taken for its value", 35);
    }
}

}  // namespace assay::edits
