#include "source/definitions.hpp"

#include <array>
#include <span>
#include <utility>

#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

int nestingOf(const std::string& token) {
    return isOneOf(token, {"(", "[", "{"}) ? 1 : isOneOf(token, {")", "]", "}"}) ? -1 : 0;
}

// The name stands before the first of these marks that is outside a template's arguments.
void classify(Definition& definition) {
    using Kind = Definition::Kind;
    std::size_t at = 0;
    bool isType = false;
    for (int angles = 0; at < definition.tokens.size(); ++at) {
        const std::string& token = definition.at(at);
        if (token == "[" && definition.at(at + 1) == "[") at = definition.closing(at);
        if (definition.at(at - 1) == "operator") continue;
        angles += token == "<" ? 1 : token == ">" ? -1 : token == ">>" ? -2 : 0;
        if (angles > 0) continue;
        if (isOneOf(definition.at(at), {"(", "{", "[", "=", ":", ";"})) break;
        isType = isType || isOneOf(token, {"struct", "class", "enum", "union", "using", "typedef"});
    }
    definition.name = definition.at(at - 1);
    definition.afterName = at;
    definition.kind = definition.at(at) == "(" ? Kind::Function
                      : isType                 ? Kind::Type
                                               : Kind::Variable;
    static const Pattern check(R"((?:TYPED_)?TEST(?:_[FP])?|RC_GTEST_\w*PROP)");
    if (check.fullMatch(definition.name)) definition.kind = Kind::Check;
    if (definition.name.starts_with("ASSAY_BIND")) {
        definition.kind = Kind::Binding;
        while (definition.at(at + 2) == "::") at += 2;
        definition.name = definition.at(at + 1);
    }
}

void splitIntoDefinitions(std::span<const Token> tokens, const std::string& file,
                          std::vector<Definition>& definitions) {
    Definition next;
    int depth = 0;
    for (const Token& token : tokens) {
        const bool opensScope =
            token.text == "{" && depth == 0 &&
            (has(std::array{next.at(0), next.at(1)}, "namespace") || next.at(0) == "extern");
        if (opensScope || (token.text == "}" && depth == 0)) {
            next = {};
            continue;
        }
        next.tokens.push_back(token);
        depth = std::max(0, depth + nestingOf(token.text));
        if (depth > 0 || !isOneOf(token.text, {";", "}"})) continue;
        classify(next);
        const bool endsAtBrace =
            next.kind == Definition::Kind::Function || next.kind == Definition::Kind::Check;
        if (token.text != ";" && !endsAtBrace) continue;
        next.file = file;
        if (!next.name.empty()) definitions.push_back(std::move(next));
        next = {};
    }
}

}  // namespace

bool Definition::mentionsAny(const std::set<std::string>& names) const {
    return std::ranges::any_of(tokens,
                               [&](const Token& token) { return names.contains(token.text); });
}

const std::string& Definition::at(std::size_t position) const {
    static const std::string none;
    return position < tokens.size() ? tokens[position].text : none;
}

std::size_t Definition::closing(std::size_t opening) const {
    for (int depth = 0; opening < tokens.size(); ++opening) {
        depth += nestingOf(at(opening));
        if (depth <= 0) break;
    }
    return opening;
}

std::vector<Definition> definitionsIn(std::string_view text, const std::string& file) {
    std::vector<Definition> definitions;
    const TokenizedSource source = tokenize(text);
    for (const std::vector<Token>& line : source.directives) {
        if (line.size() > 3 && line[1].text == "define")
            definitions.push_back({Definition::Kind::Macro, line[2].text, file, line, 3});
    }
    splitIntoDefinitions(source.code, file, definitions);
    return definitions;
}

std::set<std::string> externalDefinitionsIn(std::string_view text) {
    using Kind = Definition::Kind;
    std::set<std::string> names;
    for (const Definition& definition : definitionsIn(text, "")) {
        const bool isFunction = definition.kind == Kind::Function;
        bool isExternal =
            isFunction ? definition.tokens.back().text == "}" : definition.kind == Kind::Variable;
        for (std::size_t at = 0; at < definition.afterName; ++at) {
            const std::string& word = definition.at(at);
            if (isOneOf(word, {"static", "inline", "template", "constexpr"}) ||
                (!isFunction && isOneOf(word, {"const", "extern"})))
                isExternal = false;
        }
        const bool isMember = definition.at(definition.afterName - 2) == "::";
        if (isExternal)
            names.insert((isMember ? definition.at(definition.afterName - 3) + "::" : "") +
                         definition.name);
    }
    return names;
}

bool definesAnyOf(std::string_view text, const std::set<std::string>& names) {
    return std::ranges::any_of(externalDefinitionsIn(text), [&](const std::string& name) {
        // An operator is used without being named.
        return names.contains(name.substr(name.find_last_of(':') + 1)) ||
               !isWordCharacter(name.back());
    });
}

std::vector<Definition> openTestSuites(std::vector<Definition> definitions,
                                       const std::function<bool(const Definition&)>& mayOpen) {
    constexpr int deepestNesting = 8;  // Each level reads its tokens again.
    for (int level = 0; level < deepestNesting; ++level) {
        for (Definition& block : std::exchange(definitions, {})) {
            const bool isSuite = block.kind == Definition::Kind::Function &&
                                 isOneOf(block.name, {"TEST_SUITE", "DOCTEST_TEST_SUITE"});
            const std::size_t brace = isSuite ? block.closing(block.afterName) + 1 : 0;
            if (isSuite && block.at(brace) == "{" && mayOpen(block)) {
                splitIntoDefinitions(std::span(block.tokens).subspan(brace + 1), block.file,
                                     definitions);
            } else {
                definitions.push_back(std::move(block));
            }
        }
    }
    return definitions;
}

std::set<std::string> reachableFrom(std::set<std::string> names,
                                    const std::vector<Definition>& definitions) {
    for (std::size_t known = 0; std::exchange(known, names.size()) != names.size();) {
        for (const Definition& definition : definitions) {
            if (definition.kind == Definition::Kind::Check || !names.contains(definition.name))
                continue;
            for (const Token& token : definition.tokens) names.insert(token.text);
        }
    }
    return names;
}

}  // namespace assay
