#pragma once

#include <functional>

#include "source/edit.hpp"
#include "source/outline.hpp"

namespace assay::edits {

/// One part of an edit.
struct Change {
    Span span;
    std::string text;
};

/// Collects the edits of one file, and works out the region of each.
class EditList {
public:
    EditList(const std::string& source, const Context& known);

    const Context& context;
    const Outline outline;
    const Outline stub;
    const Tokens& tokens;
    std::vector<Edit> all;

    /// The returned edit stays valid until the next one is added.
    Edit& replace(Span span, std::string text, std::string slip, int rarity);
    Edit& replace(std::size_t token, std::string text, std::string slip, int rarity);
    Edit& prepend(Span span, const std::string& text, std::string slip, int rarity);
    Edit& append(Span span, const std::string& text, std::string slip, int rarity);
    Edit& exchange(Span one, Span later, std::string slip, int rarity);
    /// For changes within one function that need each other. They must not overlap.
    Edit& replaceTogether(std::vector<Change> changes, const std::string& slip, int rarity);
    /// Replaces those tokens of the span for which `change` gives a text. Null if there are fewer
    /// than `fewest`.
    Edit* replaceEach(Span span, const std::function<std::string(std::size_t)>& change,
                      std::size_t fewest, std::string slip, int rarity);

    /// Whether the token is in a function that the student wrote or changed.
    bool isOwn(std::size_t token) const { return token < isOwn_.size() && isOwn_[token]; }
    /// The tokens of such functions' bodies, and of the values of global variables.
    std::vector<std::size_t> ownCode() const;
    std::vector<const Statement*> ownStatements() const;
    /// The smallest that holds the span, and all that can see what the span declares.
    Region regionOf(Span span) const;

private:
    Region region(Region::Kind kind, Span span) const;
    Region bodyAt(std::size_t token) const;

    std::vector<bool> isOwn_;
};

/// What may have been meant in place of an operator or a word.
struct Alternative {
    const char* text;
    int rarity;
    bool isMutation = false;  ///< it is also used to make mutants
};

const std::vector<Alternative>& alternativesTo(const std::string& token);

void editOperators(EditList& edits);
void editConstants(EditList& edits);
void editOperands(EditList& edits);
void editNames(EditList& edits);
void editStatements(EditList& edits);
void editOmissions(EditList& edits);
void editLoops(EditList& edits);
void editPlacement(EditList& edits);
void editDeclarations(EditList& edits);
void editTypes(EditList& edits);
void editCharacters(EditList& edits);
void editMemory(EditList& edits);
void editSignatures(EditList& edits);
void editTexts(EditList& edits);
/// Edits the format string at that token.
void editFormat(EditList& edits, std::size_t at);
bool isScanFormat(const Tokens& tokens, std::size_t at);

/// A conversion in the format of a `printf` or a `scanf`.
struct Conversion {
    std::size_t position = 0;  ///< in the format's token
    std::string text;
    Span argument;  ///< empty if it has none
};

/// None unless that token is such a format.
std::vector<Conversion> conversionsAt(const Tokens& tokens, std::size_t at);
/// Those with as many decimals as a number in the expected output.
Strings conversionsExpected(const Context& context);

/// Joins edits that are already in the list.
void editRepeats(EditList& edits);
void editSyntax(EditList& edits, int line);

}  // namespace assay::edits
