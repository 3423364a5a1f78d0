#include "source/declarations.hpp"

#include <algorithm>
#include <span>

#include "source/definitions.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

std::string onOneLine(std::span<const Token> tokens) {
    std::string text;
    std::size_t end = 0;
    for (const Token& token : tokens) {
        text += (text.empty() || token.position == end ? "" : " ") + token.text;
        end = token.position + token.text.size();
    }
    return text;
}

std::vector<Token> withoutDefaults(std::span<const Token> parameters) {
    std::vector<Token> kept;
    int depth = 0;
    bool inDefault = false;
    for (const Token& token : parameters) {
        const std::string& text = token.text;
        depth += isOneOf(text, {"(", "<", "[", "{"})   ? 1
                 : isOneOf(text, {")", ">", "]", "}"}) ? -1
                 : text == ">>"                        ? -2
                                                       : 0;
        if (depth == 1 && text == "=") inDefault = true;
        if (&token == &parameters.back() || (depth == 1 && text == ",")) inDefault = false;
        if (!inDefault) kept.push_back(token);
    }
    return kept;
}

Declaration declarationOf(const Definition& function) {
    const std::span<const Token> tokens = function.tokens;
    const std::size_t opening = function.afterName;
    const std::size_t close = std::min(function.closing(opening), tokens.size() - 1);
    std::size_t name = 0;
    while (name < opening && function.at(name) != "operator") ++name;
    if (name == opening) name -= function.at(opening - 2) == "~" ? 2 : 1;
    std::size_t headEnd = close + 1;
    while (isOneOf(function.at(headEnd), {"const", "noexcept", "override"})) ++headEnd;
    const Token& last = tokens[headEnd - 1];
    return {replaceAll(onOneLine(tokens.subspan(name, opening - name)), " ", ""),
            onOneLine(tokens.first(headEnd)),
            onOneLine(withoutDefaults(tokens.subspan(opening, close + 1 - opening))),
            tokens[0].line,
            function.body != 0,
            tokens[0].position,
            last.position + last.text.size(),
            (function.body != 0 ? tokens[function.body] : tokens.back()).position,
            tokens.back().position};
}

}  // namespace

std::vector<Declaration> declarationsIn(std::string_view source) {
    const std::vector<Definition> definitions = definitionsIn(source, "");
    std::vector<Declaration> found;
    for (const Definition* one : withMembers(definitions)) {
        const bool isEnded = one->body != 0 || one->tokens.back().text == ";";
        if (one->kind == Definition::Kind::Function && isEnded &&
            one->closing(one->afterName) < one->tokens.size())
            found.push_back(declarationOf(*one));
    }
    return found;
}

}  // namespace assay
