#pragma once

#include <set>

#include "util/text.hpp"

namespace assay {

struct Comment {
    int line = 0;
    std::string text;  ///< one line of it, without the comment's own marks
    bool besideCode = false;
};

/// C++ or Java, with comments told apart from code.
struct LexedSource {
    /// The source with comments and the insides of literals blanked; every position is kept.
    std::string code;
    std::vector<Comment> comments;
};

LexedSource lexSource(std::string_view text);

struct Token {
    std::string text;  ///< a literal is one token
    int line = 0;
    std::size_t position = 0;  ///< in the file

    bool isName() const { return isWordCharacter(text[0]) && !isDigit(text[0]); }
    /// As many spaces, but with the line breaks that a raw string may hold.
    std::string blanked() const;
};

/// C++ or Java as tokens, without its comments.
struct TokenizedSource {
    std::vector<Token> code;
    std::vector<std::vector<Token>> directives;  ///< each from its `#` on
};

TokenizedSource tokenize(std::string_view text);

/// The tokens' texts with a space after each, so that layout does not matter.
std::string wordsOf(const std::vector<Token>& tokens);

int lineAt(std::string_view text, std::size_t position);

struct Include {
    std::string name;
    std::size_t position = 0;  ///< of the name
    bool quoted = false;
};

std::vector<Include> includesOf(std::string_view text);

/// Every word of its code and directives.
std::set<std::string> namesIn(std::string_view text);

}  // namespace assay
