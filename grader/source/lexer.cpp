#include "source/lexer.hpp"

#include <algorithm>

#include "source/analysed_once.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

std::size_t endAfter(std::string_view text, std::size_t from, std::string_view closing) {
    const std::size_t at = text.find(closing, from);
    return at == std::string_view::npos ? text.size() : at + closing.size();
}

std::size_t endOfQuoted(std::string_view text, std::size_t start) {
    static const Pattern textBlock(R"(^"""[ \t]*\n(?s:\\.|[^\\])*?""")");
    if (text.substr(start).starts_with(R"(""")")) {
        if (const Match block = textBlock.search(text.substr(start)))
            return start + block[0].size();
    }
    if (text[start] == '"' && start > 0 && text[start - 1] == 'R') {
        const std::size_t open = text.substr(start, 18).find('(');
        if (open != std::string_view::npos) {
            return endAfter(text, start,
                            ")" + std::string(text.substr(start + 1, open - 1)) + "\"");
        }
    }
    std::size_t at = start + 1;
    while (at < text.size() && text[at] != text[start] && text[at] != '\n')
        at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
}

std::size_t endOfNumber(std::string_view text, std::size_t at) {
    while (at < text.size() && (isWordCharacter(text[at]) || text[at] == '\'')) ++at;
    return at;
}

void addComment(std::string_view body, int line, bool besideCode, LexedSource& source) {
    if (body.starts_with("/*") && body.size() >= 4 && body.ends_with("*/")) body.remove_suffix(2);
    for (const std::string& raw : split(body, "\n")) {
        const std::size_t start = std::min(raw.find_first_not_of("/* \t"), raw.size());
        source.comments.push_back({line++, trim(raw.substr(start)), besideCode});
    }
}

LexedSource readLexed(std::string_view text) {
    LexedSource source{std::string(text), {}};
    const auto blank = [&](std::size_t from, std::size_t to) {
        for (; from < to; ++from) source.code[from] = text[from] == '\n' ? '\n' : ' ';
    };
    int line = 1;
    bool lineHasCode = false;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = at + 1;
        const std::string_view rest = text.substr(at);
        if (rest.starts_with("//") || rest.starts_with("/*")) {
            end = rest[1] == '*' ? endAfter(text, at + 2, "*/")
                                 : std::min(text.find('\n', at), text.size());
            addComment(text.substr(at, end - at), line, lineHasCode, source);
            blank(at, end);
        } else if (rest[0] == '"' || rest[0] == '\'') {
            end = endOfQuoted(text, at);
            blank(at + 1, end - 1);
        } else if (isDigit(rest[0]) && (at == 0 || !isWordCharacter(text[at - 1]))) {
            end = endOfNumber(text, at);
        }
        if (source.code[at] != ' ' && source.code[at] != '\t') lineHasCode = rest[0] != '\n';
        line += static_cast<int>(std::count(text.begin() + at, text.begin() + end, '\n'));
    }
    return source;
}

TokenizedSource readTokens(std::string_view text) {
    static const Pattern token(
        R"([A-Za-z_$\x80-\xff][\w$\x80-\xff]*|\.?\d(?:[eE][-+]|[\w.'])*|"""\s*"""|"\s*"|' *'|)"
        R"(<<=?|>>=?|->|::|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=|\\[ \t]*\n|\n|\S)");
    TokenizedSource source;
    int line = 1;
    std::vector<Token>* current = nullptr;  // null until the line has a token
    for (const Match& match : token.searchAll(lexSource(text).code)) {
        const std::string& found = match[0];
        if (found == "\n") current = nullptr;
        if (found.back() != '\n') {
            if (current == nullptr)
                current = found == "#" ? &source.directives.emplace_back() : &source.code;
            current->push_back(
                {std::string(text.substr(match.position, found.size())), line, match.position});
        }
        line += static_cast<int>(std::ranges::count(found, '\n'));
    }
    return source;
}

}  // namespace

LexedSource lexSource(std::string_view text) { return analysedOnce<readLexed>(text); }

TokenizedSource tokenize(std::string_view text) { return analysedOnce<readTokens>(text); }

std::string Token::blanked() const {
    std::string blank = text;
    for (char& character : blank) character = character == '\n' ? '\n' : ' ';
    return blank;
}

std::string wordsOf(const std::vector<Token>& tokens) {
    std::string words;
    for (const Token& token : tokens) words += token.text + " ";
    return words;
}

int lineAt(std::string_view text, std::size_t position) {
    return 1 + static_cast<int>(std::ranges::count(text.substr(0, position), '\n'));
}

std::vector<Include> includesOf(std::string_view text) {
    static const Pattern directive(R"re((?m)^([ \t]*#[ \t]*include[ \t]*)(<[^>\n]*>|"[^"\n]*"))re");
    std::vector<Include> includes;
    for (const Match& match : directive.searchAll(lexSource(text).code)) {
        const std::size_t position = match.position + match[1].size() + 1;
        includes.push_back({std::string(text.substr(position, match[2].size() - 2)), position,
                            match[2][0] == '"'});
    }
    return includes;
}

std::set<std::string> namesIn(std::string_view text) {
    TokenizedSource source = tokenize(text);
    source.directives.push_back(std::move(source.code));
    std::set<std::string> names;
    for (const std::vector<Token>& tokens : source.directives) {
        for (const Token& token : tokens) {
            if (token.isName()) names.insert(token.text);
        }
    }
    return names;
}

}  // namespace assay
