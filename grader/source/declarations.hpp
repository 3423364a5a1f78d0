#pragma once

#include "util/text.hpp"

namespace assay {

/// The head of a function, where it is declared or defined, in a class or outside.
struct Declaration {
    std::string name;        ///< without any class or namespace
    std::string text;        ///< as typed, on one line
    std::string parameters;  ///< in their brackets, without default values
    int line = 0;
    bool hasBody = false;
    std::size_t start = 0, headEnd = 0;  ///< where `text` lies in the source
    std::size_t bodyStart = 0, end = 0;  ///< at the braces; both at the `;` if it has no body
};

/// Told by punctuation alone, so it works on C or C++ that does not compile.
std::vector<Declaration> declarationsIn(std::string_view source);

}  // namespace assay
