#include "toolchain/cpp/symbols.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "util/pattern.hpp"

namespace assay::cpp {
namespace {

// Of a pair of round brackets the first is kept, to show where the parameters were.
std::string withoutBrackets(const std::string& text) {
    static const Pattern part(R"(\boperator ?(?:\(\)|\[\]|[-+*/%^&|~!=<>,]+)|->|\w+|(?s).)");
    std::string kept, open;
    for (const Match& match : part.searchAll(text)) {
        const std::string& piece = match[0];
        // Within round brackets, an angle may be a comparison.
        const bool anglesNest = open.empty() || open.back() == '<';
        if (piece == "(" || piece == "[" || (piece == "<" && anglesNest)) {
            if (open.empty() && piece == "(") kept += piece;
            open += piece;
        } else if (open.empty()) {
            kept += piece.starts_with("operator") && !isWordCharacter(piece.back()) ? "operator"
                                                                                    : piece;
        } else if (piece == ")" || piece == "]" || (piece == ">" && anglesNest)) {
            open.pop_back();
        }
    }
    return kept;
}

}  // namespace

std::string demangled(const std::string& symbol) {
    const std::unique_ptr<char, decltype(&std::free)> text(
        symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                                 : nullptr,
        std::free);
    return text ? text.get() : symbol;
}

std::string qualifiedNameOf(const std::string& symbol) {
    static const Pattern name(R"(([\w:~]+) *\([^(]*$)");
    const std::string bare = withoutBrackets(demangled(symbol));
    const Match match = name.search(bare);
    return match ? match[1] : bare;
}

std::string libraryNameOf(const std::string& symbol) {
    static const Pattern variant(
        R"(__(?:isoc\d+|xpg|sysv|posix|builtin)_(\w+)|__(assert)_fail|_(setjmp))");
    static const Pattern functionObject(R"(__(\w+)_fn)");
    if (!symbol.starts_with("_Z")) {
        const Match match = variant.fullMatch(symbol);
        return "std::" + (match ? match[1] + match[2] + match[3] : symbol);
    }
    const Strings parts = split(qualifiedNameOf(symbol), "::");
    Strings named;
    for (const std::string& part : parts) {
        if (const Match match = functionObject.fullMatch(part)) {
            named.push_back(match[1]);
            break;
        }
        const bool isHidden = part == "ranges" || part.starts_with("__") || part.starts_with("_V");
        if (!isHidden || &part == &parts.back())
            named.push_back(part.starts_with("basic_") ? part.substr(6) : part);
    }
    return join(named, "::");
}

}  // namespace assay::cpp
