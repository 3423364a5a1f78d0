#include "source/declarations.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "source/lexer.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

constexpr std::size_t longestHead = 2000;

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
        depth += isOneOf(text, {"(", "<", "["})   ? 1
                 : isOneOf(text, {")", ">", "]"}) ? -1
                 : text == ">>"                   ? -2
                                                  : 0;
        if (depth == 1 && text == "=") inDefault = true;
        if (&token == &parameters.back() || (depth == 1 && text == ",")) inDefault = false;
        if (!inDefault) kept.push_back(token);
    }
    return kept;
}

class HeadReader {
public:
    explicit HeadReader(std::string_view source)
        : tokens_(tokenize(source).code), size_(source.size()) {}

    std::vector<Declaration> readAll() const {
        std::vector<Declaration> found;
        for (std::size_t first = 0, end = 0; first < tokens_.size(); first = end + 1) {
            while (isOneOf(at(first), {"public", "private", "protected"}) && at(first + 1) == ":")
                first += 2;
            end = next(first, {";", "{", "}"});
            if (auto declaration = read(first, end)) found.push_back(std::move(*declaration));
        }
        return found;
    }

private:
    // Moves `end` past the body, if there is one.
    std::optional<Declaration> read(std::size_t first, std::size_t& end) const {
        if (offsetOf(end) - offsetOf(first) > longestHead) return std::nullopt;
        std::size_t name = first, opening = first;
        while (opening < end && at(opening) != "(") ++opening;
        while (name < opening && at(name) != "operator") ++name;
        if (name + 1 == opening && at(opening + 1) == ")" && at(opening + 2) == "(") opening += 2;
        if (name == opening) name -= at(opening - 2) == "~" ? 2 : 1;
        if (opening == first || opening == end ||
            (at(name) != "~" && !isWordCharacter(at(name)[0])))
            return std::nullopt;
        const std::size_t close = closing(opening, end);
        if (close == end || isInExpression(first, name)) return std::nullopt;
        std::size_t headEnd = close + 1;
        while (isOneOf(at(headEnd), {"const", "noexcept", "override"})) ++headEnd;
        // A macro with no semicolon after it.
        if (isOneOf(at(headEnd), {"namespace", "class", "struct"})) return std::nullopt;
        if (at(headEnd) == ":") end = pastInitialisers(headEnd);
        const std::size_t body = end;
        if (at(body) == "{") end = closing(body, tokens_.size());
        return Declaration{replaceAll(onOneLine(between(name, opening)), " ", ""),
                           onOneLine(between(first, headEnd)),
                           onOneLine(withoutDefaults(between(opening, close + 1))),
                           tokens_[first].line,
                           at(body) == "{",
                           offsetOf(first),
                           offsetOf(headEnd - 1) + at(headEnd - 1).size(),
                           offsetOf(body),
                           offsetOf(end)};
    }

    // A template's parameters may have defaults.
    bool isInExpression(std::size_t first, std::size_t name) const {
        int angles = 0;
        for (std::size_t index = first; index < name; ++index) {
            const std::string& text = at(index);
            if (at(first) == "template")
                angles += text == "<" ? 1 : text == ">" ? -1 : text == ">>" ? -2 : 0;
            if (text == ")" || (angles <= 0 && text.ends_with('='))) return true;
        }
        return false;
    }

    // A constructor's initialisers may have braces of their own, as in `: size_{0} {`.
    std::size_t pastInitialisers(std::size_t colon) const {
        std::size_t stop = next(colon, {";", "(", "{"});
        while (at(stop) == "(" || (at(stop) == "{" && !isOneOf(at(stop - 1), {")", "}", "."})))
            stop = next(closing(stop, tokens_.size()), {";", "(", "{"});
        return stop;
    }

    // Only its own kind of bracket counts, so that a missing `)` does not swallow later functions.
    std::size_t closing(std::size_t opening, std::size_t limit) const {
        const char* closer = at(opening) == "(" ? ")" : "}";
        int depth = 0;
        for (std::size_t index = opening; index < limit; ++index) {
            depth += at(index) == at(opening) ? 1 : at(index) == closer ? -1 : 0;
            if (depth == 0) return index;
        }
        return limit;
    }

    std::size_t next(std::size_t index, std::initializer_list<std::string_view> texts) const {
        while (index < tokens_.size() && !isOneOf(at(index), texts)) ++index;
        return index;
    }

    const std::string& at(std::size_t index) const {
        static const std::string none;
        return index < tokens_.size() ? tokens_[index].text : none;
    }
    std::size_t offsetOf(std::size_t index) const {
        return index < tokens_.size() ? tokens_[index].position : size_;
    }
    std::span<const Token> between(std::size_t first, std::size_t end) const {
        return std::span(tokens_).subspan(first, end - first);
    }

    std::vector<Token> tokens_;
    std::size_t size_;
};

}  // namespace

std::vector<Declaration> declarationsIn(std::string_view source) {
    return HeadReader(source).readAll();
}

}  // namespace assay
