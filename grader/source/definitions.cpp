#include "source/definitions.hpp"

#include <utility>

#include "source/analysed_once.hpp"
#include "source/definition_reader.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

int nestingOf(const std::string& token) {
    return isOneOf(token, {"(", "[", "{"}) ? 1 : isOneOf(token, {")", "]", "}"}) ? -1 : 0;
}

std::vector<Definition> readOutline(std::string_view text) {
    std::vector<Definition> definitions;
    const TokenizedSource source = tokenize(text);
    for (const std::vector<Token>& line : source.directives) {
        if (line.size() > 3 && line[1].text == "define")
            definitions.push_back({Definition::Kind::Macro, line[2].text, "", line, 3});
    }
    append(definitions, readDefinitions(source.code, ""));
    return definitions;
}

void setFile(std::vector<Definition>& definitions, const std::string& file) {
    for (Definition& definition : definitions) {
        definition.file = file;
        setFile(definition.members, file);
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
    std::vector<Definition> definitions = analysedOnce<readOutline>(text);
    setFile(definitions, file);
    return definitions;
}

std::vector<const Definition*> withMembers(const std::vector<Definition>& definitions) {
    std::vector<const Definition*> all;
    for (const Definition& definition : definitions) {
        all.push_back(&definition);
        append(all, withMembers(definition.members));
    }
    return all;
}

std::set<std::string> externalDefinitionsIn(std::string_view text) {
    using Kind = Definition::Kind;
    std::set<std::string> names;
    for (const Definition& definition : definitionsIn(text, "")) {
        const bool isFunction = definition.kind == Kind::Function;
        bool isExternal = isFunction ? definition.body != 0 : definition.kind == Kind::Variable;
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
                append(definitions,
                       readDefinitions(std::span(block.tokens).subspan(brace + 1), block.file));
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
