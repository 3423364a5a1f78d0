#include "author/mutate.hpp"

#include <map>

#include "source/lexer.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

struct Edit {
    std::size_t position;
    std::size_t length;
    std::string replacement;
};

Strings replacementsFor(const std::string& token) {
    static const std::map<std::string, Strings> table = {{"<", {"<=", ">"}},
                                                         {"<=", {"<", ">="}},
                                                         {">", {">=", "<"}},
                                                         {">=", {">", "<="}},
                                                         {"==", {"!=", ">="}},
                                                         {"!=", {"=="}},
                                                         {"&&", {"||"}},
                                                         {"||", {"&&"}},
                                                         {"+", {"-", "*"}},
                                                         {"-", {"+"}},
                                                         {"*", {"+"}},
                                                         {"/", {"*"}},
                                                         {"%", {"/"}},
                                                         {"++", {"--"}},
                                                         {"--", {"++"}},
                                                         {"+=", {"-=", "="}},
                                                         {"-=", {"+="}},
                                                         {"!", {""}},
                                                         {"true", {"false"}},
                                                         {"false", {"true"}},
                                                         {"min", {"max"}},
                                                         {"max", {"min"}},
                                                         {"continue", {"break"}},
                                                         {"break", {"continue"}},
                                                         {"min_element", {"max_element"}},
                                                         {"max_element", {"min_element"}}};
    if (const auto number =
            isDigits(token) && token.size() < 18 ? parseInteger(token) : std::nullopt) {
        return {std::to_string(*number + 1), *number == 0 ? "(-1)" : std::to_string(*number - 1)};
    }
    const auto found = table.find(token);
    return found == table.end() ? Strings() : found->second;
}

void editTokens(const std::string& code, std::vector<Edit>& edits) {
    static const Pattern token(R"([\w'.]*\d[\w'.]*|\w+|<<=?|>>=?|->|\+\+|--|&&|\|\||[-+<>=!]=|\S)");
    static const Pattern templateName(R"((?:::\w+|_cast|template\s*|vector|array|map|set|pair)$)");
    int openTemplates = 0;
    for (const Match& match : token.searchAll(code)) {
        if (match[0] == "<" && templateName.search(code.substr(0, match.position))) {
            ++openTemplates;
        } else if (openTemplates > 0 && (match[0] == ">" || match[0] == ">>")) {
            openTemplates -= static_cast<int>(match[0].size());
        } else {
            for (const std::string& other : replacementsFor(match[0]))
                edits.push_back({match.position, match[0].size(), other});
        }
    }
}

// Returns where the line's own statement starts: after an `if (...)`, if there is one.
std::size_t negateCondition(const std::string& line, const std::string& code,
                            std::vector<Edit>& edits) {
    static const Pattern condition(R"(\b(?:if|while)\s*\()");
    const Match match = condition.search(code);
    if (!match) return 0;
    const std::size_t start = match.position + match[0].size();
    int depth = 1;
    for (std::size_t at = start; at < code.size(); ++at) {
        depth += code[at] == '(' ? 1 : code[at] == ')' ? -1 : 0;
        if (depth > 0) continue;
        edits.push_back({start, at - start, "!(" + line.substr(start, at - start) + ")"});
        return at + 1;
    }
    return code.size();
}

void dropStatement(const std::string& code, std::size_t from, std::vector<Edit>& edits) {
    static const Pattern statement(
        R"(^(\s*)((?:return\b|continue\b|break\b|delete\b|throw\b|\+\+|--|\*?[\w:]+(?:[(\[.]|->|\+\+|--|\s[-+*/]?=))[^;]*);\s*$)");
    if (const Match match = statement.search(code.substr(from)))
        edits.push_back({from + match[1].size(), match[2].size() + 1, "{}"});
}

}  // namespace

std::vector<Mutant> mutantsOf(const std::string& source) {
    const Strings lines = split(source, "\n");
    const Strings codeLines = split(lexSource(source).code, "\n");
    std::vector<Mutant> mutants;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string& code = codeLines[index];
        if (trim(code).starts_with('#') || trim(code).starts_with("using ")) continue;
        std::vector<Edit> edits;
        editTokens(code, edits);
        dropStatement(code, negateCondition(lines[index], code, edits), edits);
        for (const Edit& edit : edits) {
            Strings changed = lines;
            changed[index].replace(edit.position, edit.length, edit.replacement);
            const std::string before = lines[index].substr(0, code.find_last_not_of(' ') + 1);
            const std::string after =
                std::string(before).replace(edit.position, edit.length, edit.replacement);
            mutants.push_back(
                {static_cast<int>(index + 1), trim(before), trim(after), join(changed, "\n")});
        }
    }
    return mutants;
}

}  // namespace assay
