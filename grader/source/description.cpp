#include "source/description.hpp"

#include <set>

#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestDescription = 4000;

// A recurrence looks much like a statement, so what could be either is kept.
bool isCommentedOutCode(const std::string& text) {
    static const Pattern sure(
        R"(^(?:#\s*(?:include|define|pragma|ifn?def|endif)\b.*|[{}\s;]+|(?:\}\s*)?(?:else|do|try)\s*\{?)"
        R"(|(?:\}\s*)?(?:else\s+)?(?:if|for|while|switch|catch)\s*\(.*[){;}]|namespace(?:\s+[\w:]+)?)$)");
    static const Pattern ending(R"((?:;|\)\s*(?:const\s*)?\{)\s*\}?\s*(?://.*)?$)");
    static const Pattern syntax(
        R"([=(\[]|<<|>>|\+\+|--|^(?:return|break|continue|using|import|int|long|bool|double|char|auto)\b)");
    static const Pattern declaration(
        R"(^(?:return|using|public|private|static|const|unsigned|long|int|void|bool|double|auto)\b)");
    static const Pattern literal(R"("[^"]*"|//.*)");
    static const Pattern threeWords(R"(\b\pL+,? \pL+,? \pL+\b)");
    if (sure.search(text)) return true;
    if (!ending.search(text) || !syntax.search(text)) return false;
    std::string bare = text;
    for (const Match& match : literal.searchAll(text)) bare = replaceAll(bare, match[0], "");
    static const Pattern sentence(R"(\b\pL+,? \pL+,? \pL+,? \pL+,? \pL+,? \pL+\b)");
    return !(declaration.search(text) ? sentence : threeWords).search(bare);
}

std::string withoutLineNumber(const std::string& line) {
    static const Pattern numbered(R"(^\(line \d+\) )");
    const Match number = numbered.search(line);
    return number ? line.substr(number[0].size()) : line;
}

}  // namespace

std::string descriptionIn(std::string_view source) {
    std::string description;
    int previousLine = 0;
    for (const Comment& comment : lexSource(source).comments) {
        if (description.size() > longestDescription) break;
        if (isCommentedOutCode(comment.text) || (comment.besideCode && comment.text.empty()))
            continue;
        if (comment.line > previousLine + 1 && !description.ends_with("\n\n")) description += "\n";
        if (comment.besideCode) description += format("(line {}) ", comment.line);
        description += comment.text + "\n";
        previousLine = comment.line;
    }
    return shorten(printable(trim(description)), longestDescription);
}

std::string withoutStubText(const std::string& description, const Strings& stubs) {
    std::set<std::string> given;
    for (const std::string& stub : stubs) {
        for (const Comment& comment : lexSource(stub).comments)
            given.insert(printable(comment.text));
    }
    std::string own;
    for (const std::string& line : linesOf(description)) {
        if (line.empty() ? !own.ends_with("\n\n") : !given.contains(withoutLineNumber(line)))
            own += line + "\n";
    }
    return trim(own);
}

}  // namespace assay
