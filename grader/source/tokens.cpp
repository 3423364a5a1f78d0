#include "source/tokens.hpp"

#include <algorithm>
#include <utility>

#include "util/lists.hpp"

namespace assay::edits {
namespace {

constexpr std::size_t longestTypeArguments = 60;

bool isKeyword(std::string_view word) {
    return isBuiltInType(word) || isQualifier(word) ||
           isOneOf(word, {"if",       "else",    "for",    "while",    "do",        "switch",
                          "case",     "default", "break",  "continue", "return",    "goto",
                          "new",      "delete",  "throw",  "try",      "catch",     "finally",
                          "sizeof",   "true",    "false",  "null",     "nullptr",   "NULL",
                          "this",     "super",   "using",  "typedef",  "namespace", "class",
                          "operator", "import",  "assert", "package",  "instanceof"});
}

}  // namespace

bool isBuiltInType(std::string_view word) {
    return isOneOf(word, {"void", "bool", "boolean", "char", "short", "int", "long", "float",
                          "double", "signed", "unsigned", "auto"});
}

bool isQualifier(std::string_view word) {
    return isOneOf(word, {"const", "constexpr", "static", "final", "volatile", "register", "extern",
                          "inline", "struct", "enum", "public", "private", "protected"});
}

Tokens::Tokens(std::string source) : source_(std::move(source)), tokens_(tokenize(source_).code) {
    pairBrackets();
}

void Tokens::pairBrackets() {
    std::vector<std::size_t> open;
    inAngles_.resize(size());
    for (std::size_t at = 0; at < size(); ++at) {
        partners_.push_back(at);
        if (isOneOf((*this)[at], {"(", "[", "{"})) open.push_back(at);
        if (!isOneOf((*this)[at], {")", "]", "}"})) continue;
        if (open.empty() || !isOneOf((*this)[open.back()] + (*this)[at], {"()", "[]", "{}"})) {
            isBalanced_ = false;
            continue;
        }
        std::swap(partners_[at], partners_[open.back()]);
        open.pop_back();
    }
    isBalanced_ = isBalanced_ && open.empty();
    for (std::size_t at = 1; at < size(); ++at) {
        if ((*this)[at] == "<" && isName(at - 1) && !inAngles_[at]) pairAngles(at);
    }
}

// Only types may stand between angle brackets. With anything else, the `<` is a comparison.
void Tokens::pairAngles(std::size_t opening) {
    int depth = 0;
    for (std::size_t at = opening; at < std::min(size(), opening + longestTypeArguments);
         at = after(at)) {
        const std::string& text = (*this)[at];
        const bool isSignature = text == "(" && (*this)[after(at)] == ">" && at > opening + 1 &&
                                 isBuiltInType((*this)[at - 1]);
        if (!isWordCharacter(text[0]) && !isSignature &&
            !isOneOf(text, {"<", ">", ">>", "::", ",", "*", "&", "[", "?", "."}))
            return;
        depth += text == "<" ? 1 : text[0] == '>' ? -static_cast<int>(text.size()) : 0;
        if (depth < 0) return;
        if (depth > 0) continue;
        std::swap(partners_[opening], partners_[at]);
        for (std::size_t inside = opening; inside <= at; ++inside) inAngles_[inside] = true;
        return;
    }
}

const std::string& Tokens::operator[](std::size_t at) const {
    static const std::string none;
    return at < size() ? tokens_[at].text : none;
}

std::string Tokens::textOf(Span span) const {
    if (span.empty()) return "";
    return source_.substr(beginOf(span.first), endOf(span.end - 1) - beginOf(span.first));
}

std::string Tokens::wordsOf(Span span) const {
    Strings words;
    for (std::size_t at = span.first; at < span.end; ++at) words.push_back((*this)[at]);
    return join(words, " ");
}

bool Tokens::isName(std::size_t at) const {
    return at < size() && tokens_[at].isName() && !isKeyword(tokens_[at].text);
}

bool Tokens::isLiteral(std::size_t at) const {
    const std::string& text = (*this)[at];
    return isDigit(text[0]) || text[0] == '"' || text[0] == '\'' ||
           (text[0] == '.' && text.size() > 1) ||
           isOneOf(text, {"true", "false", "null", "nullptr", "NULL"});
}

std::size_t Tokens::find(Span span, std::initializer_list<std::string_view> texts) const {
    std::size_t at = span.first;
    while (at < span.end && (!isOneOf((*this)[at], texts) || isTypeArgument(at))) at = after(at);
    return std::min(at, span.end);
}

bool Tokens::mentions(Span span, std::string_view text) const {
    for (std::size_t at = span.first; at < span.end; ++at) {
        if ((*this)[at] == text) return true;
    }
    return false;
}

std::vector<Span> Tokens::split(Span span,
                                std::initializer_list<std::string_view> separators) const {
    std::vector<Span> parts;
    for (std::size_t first = span.first; !span.empty() && first <= span.end;
         first = parts.back().end + 1)
        parts.push_back({first, find({first, span.end}, separators)});
    return parts;
}

}  // namespace assay::edits
