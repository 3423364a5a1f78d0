#pragma once

#include "source/lexer.hpp"

namespace assay::edits {

/// The tokens from `first` up to `end`.
struct Span {
    std::size_t first = 0, end = 0;

    std::size_t size() const { return end - first; }
    bool empty() const { return first == end; }
    bool holds(Span inner) const { return first <= inner.first && inner.end <= end; }
};

/// A source file in a language with braces, without its comments and directives.
class Tokens {
public:
    explicit Tokens(std::string source);

    const std::string& source() const { return source_; }
    const std::vector<Token>& all() const { return tokens_; }
    std::size_t size() const { return tokens_.size(); }
    /// Empty past either end.
    const std::string& operator[](std::size_t at) const;
    int lineOf(std::size_t at) const { return tokens_.at(at).line; }
    /// Offsets in the source.
    std::size_t beginOf(std::size_t at) const { return tokens_.at(at).position; }
    std::size_t endOf(std::size_t at) const { return beginOf(at) + tokens_[at].text.size(); }
    /// As typed.
    std::string textOf(Span span) const;
    /// With one space between tokens, so that layout does not matter.
    std::string wordsOf(Span span) const;

    /// Not a keyword.
    bool isName(std::size_t at) const;
    bool isLiteral(std::size_t at) const;
    /// Whether it is among a type's arguments, their angle brackets included.
    bool isTypeArgument(std::size_t at) const { return at < size() && inAngles_[at]; }
    bool isBalanced() const { return isBalanced_; }
    /// The other bracket of a pair; for any other token, itself.
    std::size_t partnerOf(std::size_t at) const { return at < size() ? partners_[at] : at; }
    /// The next token, but past the whole of any bracket that opens here.
    std::size_t after(std::size_t at) const { return std::max(at, partnerOf(at)) + 1; }
    /// The first of these outside brackets; the span's end if there is none.
    std::size_t find(Span span, std::initializer_list<std::string_view> texts) const;
    /// Whether the span has this token, inside brackets or not.
    bool mentions(Span span, std::string_view text) const;
    /// The parts between these, outside brackets.
    std::vector<Span> split(Span span, std::initializer_list<std::string_view> separators) const;

private:
    void pairBrackets();
    void pairAngles(std::size_t opening);

    std::string source_;
    std::vector<Token> tokens_;
    std::vector<std::size_t> partners_;
    std::vector<bool> inAngles_;
    bool isBalanced_ = true;
};

bool isBuiltInType(std::string_view word);
bool isQualifier(std::string_view word);

}  // namespace assay::edits
