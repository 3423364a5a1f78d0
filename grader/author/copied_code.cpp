#include "author/copied_code.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "model/language.hpp"
#include "source/definitions.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t wordsInRun = 7;
// A shorter function could be written alike by chance, and then counts only with the rest of its
// file.
constexpr std::size_t leastWordsOfFunction = 30, leastWordsOfFile = 12;

using Runs = std::unordered_set<std::string>;

// Code in a comment or a document is no language's tokens, so the marks of comments are passed
// over.
Strings looseWordsOf(const std::string& text) {
    static const Pattern word(R"((?m)^[ \t]*(?://+|\*+ |> |#+ )|//+|(\w+|[^\w\s]))");
    Strings words;
    for (const Match& match : word.searchAll(text)) {
        if (!match[1].empty()) words.push_back(match[1]);
    }
    return words;
}

std::string runAt(const Strings& words, std::size_t first) {
    return join({words.begin() + first, words.begin() + first + wordsInRun}, " ");
}

void addRuns(const Strings& words, Runs& runs) {
    for (std::size_t at = 0; at + wordsInRun <= words.size(); ++at) runs.insert(runAt(words, at));
}

std::vector<bool> coverageOf(const Strings& words, const Runs& runs) {
    std::vector<bool> isCovered(words.size());
    for (std::size_t at = 0; at + wordsInRun <= words.size(); ++at) {
        if (runs.contains(runAt(words, at))) std::fill_n(isCovered.begin() + at, wordsInRun, true);
    }
    return isCovered;
}

// For each line, the conditions that it is under, but for an include guard.
Strings conditionsByLine(const std::string& text) {
    const auto directives = tokenize(text).directives;
    Strings byLine(linesOf(text).size() + 2), open;
    for (std::size_t at = 0; at < directives.size(); ++at) {
        const std::vector<Token>& line = directives[at];
        const std::string word = line.size() > 1 ? line[1].text : "";
        const bool isGuard = word == "ifndef" && at + 1 < directives.size() &&
                             directives[at + 1].size() == 3 &&
                             directives[at + 1][2].text == line.back().text;
        if (word.starts_with("if")) open.push_back(isGuard ? "" : word + line.back().text);
        if (word.starts_with("el") && !open.empty()) open.back() += word;
        if (word == "endif" && !open.empty()) open.pop_back();
        std::fill(byLine.begin() + line[0].line, byLine.end(), join(open, ""));
    }
    return byLine;
}

// Code under a condition is open only if the solution has that condition too, as for debugging.
std::string openCodeOf(const std::string& text, const std::set<std::string>& sharedConditions) {
    const Strings conditions = conditionsByLine(text);
    std::vector<Token> code = tokenize(text).code;
    std::erase_if(code, [&](const Token& token) {
        const std::string& condition = conditions[token.line];
        return !condition.empty() && !sharedConditions.contains(condition);
    });
    return wordsOf(code);
}

// A test must spell out the sentences that the solution gives.
bool isProse(const Token& token) {
    static const Pattern words(R"([a-z]{2} [a-z]{2,} )");
    return token.text.starts_with('"') && words.search(token.text);
}

std::string withoutComments(const std::string& script) {
    Strings lines = linesOf(script);
    std::erase_if(lines, [](const std::string& line) { return trim(line).starts_with('#'); });
    return join(lines, "\n");
}

// In a language that Assay cannot parse, the usual words that start a function are all there is.
Strings blocksOf(const std::string& script) {
    static const Pattern head(
        R"(^\s*(?:(?:async|pub|export) +)?(?:def|class|function|fn|func|sub) )");
    Strings blocks = {"\n"};
    for (const std::string& line : linesOf(script)) {
        if (head.search(line)) blocks.emplace_back();
        blocks.back() += line + "\n";
    }
    return blocks;
}

}  // namespace

Strings withTablesOf(const std::map<std::string, std::string>& solution, Strings open) {
    static const Pattern table(R"((?:(?:"[^"\n]*"|'[^'\n]*'|\d+)\s*[,:\])}]\s*){4,})");
    for (const auto& [path, text] : solution) {
        if (!isScriptName(path)) continue;
        for (const Match& match : table.searchAll(text)) open.push_back(match[0]);
    }
    return open;
}

SolutionFingerprint::SolutionFingerprint(const std::map<std::string, std::string>& solution,
                                         const Strings& open, const Strings& openScripts) {
    std::set<std::string> conditions;
    for (const auto& [path, text] : solution) {
        for (const std::string& condition : conditionsByLine(text)) conditions.insert(condition);
    }
    Runs openRuns;
    for (const std::string& text : open)
        addRuns(looseWordsOf(openCodeOf(text, conditions)), openRuns);
    for (const std::string& text : openScripts)
        addRuns(looseWordsOf(withoutComments(text)), openRuns);
    for (const auto& [path, text] : solution) {
        Secret whole{path};
        const auto add = [&](Secret part, std::ptrdiff_t wordsOfHead) {
            const std::vector<bool> isCovered = coverageOf(part.words, openRuns);
            part.isOpen.resize(isCovered.size());
            for (std::size_t at = 0; at < isCovered.size(); ++at)
                part.isOpen[at] = part.isOpen[at] || isCovered[at];
            std::fill_n(part.isOpen.begin(), wordsOfHead, true);
            append(whole.words, part.words);
            append(whole.isOpen, part.isOpen);
            if (std::cmp_greater_equal(std::ranges::count(part.isOpen, false),
                                       leastWordsOfFunction))
                secrets_.push_back(std::move(part));
        };
        const bool isKnown = languageOfFile(path) != nullptr;
        for (const std::string& block : isKnown ? Strings() : blocksOf(withoutComments(text)))
            add({path, looseWordsOf(block)}, std::ssize(looseWordsOf(nthLine(block, 0))));
        const std::vector<Definition> definitions = definitionsIn(isKnown ? text : "", path);
        for (const Definition* one : withMembers(definitions)) {
            if (one->kind != Definition::Kind::Function || one->body == 0) continue;
            Secret function{format("{} ({})", path, one->name)};
            for (const Token& token : one->tokens) {
                append(function.words, looseWordsOf(token.text));
                function.isOpen.resize(function.words.size(), isProse(token));
            }
            add(function, std::ranges::find(function.words, "{") - function.words.begin());
        }
        if (std::cmp_greater_equal(std::ranges::count(whole.isOpen, false), leastWordsOfFile))
            secrets_.push_back(std::move(whole));
    }
}

std::string SolutionFingerprint::findIn(const std::string& text) const {
    Runs runs;
    addRuns(looseWordsOf(text), runs);
    for (const Secret& secret : secrets_) {
        const std::vector<bool> isCopied = coverageOf(secret.words, runs);
        int hidden = 0, copied = 0;
        for (std::size_t at = 0; at < isCopied.size(); ++at) {
            hidden += secret.isOpen[at] ? 0 : 1;
            copied += !secret.isOpen[at] && isCopied[at] ? 1 : 0;
        }
        if (5 * copied >= 3 * hidden) return secret.name;
    }
    return "";
}

}  // namespace assay
