#pragma once

#include <functional>
#include <set>

#include "source/lexer.hpp"

namespace assay {

/// One declaration or definition in a namespace or a class, told by its punctuation alone.
struct Definition {
    enum class Kind { Function, Variable, Type, Macro, Check, Binding };

    Kind kind = Kind::Variable;
    std::string name;  ///< of a binding, the function that it binds
    std::string file;
    std::vector<Token> tokens;
    std::size_t afterName = 0;
    std::size_t body = 0;  ///< where its braces open; 0 if it has none
    std::vector<Definition> members;

    bool mentionsAny(const std::set<std::string>& names) const;
    /// The token there; empty past either end.
    const std::string& at(std::size_t position) const;
    /// The position of the bracket that closes the one there.
    std::size_t closing(std::size_t opening) const;
};

std::vector<Definition> definitionsIn(std::string_view text, const std::string& file);

/// Each, and then its members.
std::vector<const Definition*> withMembers(const std::vector<Definition>& definitions);

/// The functions and variables that no second file of the program could define too.
std::set<std::string> externalDefinitionsIn(std::string_view text);
/// Whether one of those may be what is meant by one of these names.
bool definesAnyOf(std::string_view text, const std::set<std::string>& names);

/// Puts what a doctest `TEST_SUITE` block holds in place of the block, if `mayOpen` says so.
std::vector<Definition> openTestSuites(std::vector<Definition> definitions,
                                       const std::function<bool(const Definition&)>& mayOpen);

/// The names, and all that their definitions mention in turn.
std::set<std::string> reachableFrom(std::set<std::string> names,
                                    const std::vector<Definition>& definitions);

}  // namespace assay
