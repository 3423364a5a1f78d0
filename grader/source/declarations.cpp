#include "source/declarations.hpp"

#include "source/lexer.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t longestHead = 2000;

std::string withoutDirectives(std::string code) {
    static const Pattern directive(R"((?m)^[ \t]*#(?:.*\\\n)*.*)");
    for (const Match& match : directive.searchAll(code)) {
        for (std::size_t at = match.position; at < match.position + match[0].size(); ++at)
            code[at] = code[at] == '\n' ? '\n' : ' ';
    }
    return code;
}

std::string onOneLine(const std::string& text) {
    Strings words = split(replaceAll(replaceAll(text, "\n", " "), "\t", " "), " ");
    std::erase(words, "");
    return join(words, " ");
}

std::string withoutDefaults(const std::string& parameters) {
    std::string kept;
    int depth = 0;
    bool inDefault = false;
    for (const char character : parameters) {
        depth += contains("(<{[", {&character, 1}) ? 1 : contains(")>}]", {&character, 1}) ? -1 : 0;
        if (depth == 1 && character == '=') inDefault = true;
        if (depth == 0 || (depth == 1 && character == ',')) inDefault = false;
        if (!inDefault) kept += character;
    }
    return kept;
}

std::size_t endOfBlock(const std::string& code, std::size_t at) {
    for (int depth = 0; at < code.size(); ++at) {
        depth += code[at] == '{' ? 1 : code[at] == '}' ? -1 : 0;
        if (depth == 0) break;
    }
    return at;
}

// A constructor's initialisers may have braces of their own, as in `: size_{0} {`.
std::size_t pastInitialisers(const std::string& code, std::size_t headEnd, std::size_t at) {
    const std::size_t colon = code.find_first_not_of(" \t\n", headEnd);
    if (colon >= at || code[colon] != ':') return at;
    for (at = colon; at < code.size() && code[at] != ';'; ++at) {
        if (code[at] == '(') {
            for (int depth = 1; depth > 0 && ++at < code.size();)
                depth += code[at] == '(' ? 1 : code[at] == ')' ? -1 : 0;
        } else if (code[at] == '{') {
            if (contains(")}.", {&code[code.find_last_not_of(" \t\n", at - 1)], 1})) break;
            at = endOfBlock(code, at);
        }
    }
    return std::min(at, code.size());
}

}  // namespace

std::vector<Declaration> declarationsIn(std::string_view source) {
    static const Pattern head(
        R"((?s)(\s*(?:(?:public|private|protected)\s*:\s*)*))"
        R"(((?:template\s*<[^()]*?>)?[^()=]*?(operator\s*(?:\(\)|[^(]+?)|~?\w+)\s*)"
        R"((\((?:[^()]|\([^()]*\))*\))(?:\s*(?:const|noexcept|override)\b)*).*)");
    const std::string code = withoutDirectives(lexSource(source).code);
    std::vector<Declaration> found;
    int line = 1;
    for (std::size_t start = 0, end = 0; start < code.size(); start = end + 1) {
        end = std::min(code.find_first_of(";{}", start), code.size());
        const std::string_view piece = std::string_view(code).substr(start, end - start);
        const Match match = piece.size() <= longestHead ? head.fullMatch(piece) : Match();
        if (match) {
            const std::size_t headStart = start + match[1].size();
            const std::size_t headEnd = headStart + match[2].size();
            end = pastInitialisers(code, headEnd, end);
            const bool hasBody = end < code.size() && code[end] == '{';
            const std::size_t bodyStart = end;
            if (hasBody) end = endOfBlock(code, end);
            found.push_back({replaceAll(match[3], " ", ""), onOneLine(match[2]),
                             withoutDefaults(onOneLine(match[4])),
                             line + lineAt(piece, match[1].size()) - 1, hasBody, headStart, headEnd,
                             bodyStart, end});
        }
        line += lineAt(std::string_view(code).substr(start), end - start) - 1;
    }
    return found;
}

}  // namespace assay
