#include "source/edit.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "source/edit_list.hpp"
#include "source/lexer.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay::edits {
namespace {

constexpr std::size_t mostDiffLines = 12;
constexpr std::size_t longestDiffLine = 200;

void addUsualEdits(EditList& edits) {
    for (const auto add :
         {editSignatures, editOperators, editConstants, editOperands, editNames, editStatements,
          editLoops, editPlacement, editOmissions, editDeclarations, editTypes, editTexts,
          editCharacters, editMemory, editRepeats})
        add(edits);
}

// The commonest first, and each only once.
std::vector<Edit> inOrder(std::vector<Edit> edits, const std::string& source) {
    std::ranges::stable_sort(edits, {}, &Edit::rarity);
    std::set<std::tuple<std::size_t, std::size_t, std::string>> seen;
    std::vector<Edit> distinct;
    for (Edit& edit : edits) {
        const std::size_t end = edit.places().back()->end;
        const std::string text = textWith(edit.places(), source, edit.begin, end);
        if (source.compare(edit.begin, end - edit.begin, text) != 0 &&
            seen.emplace(edit.begin, end, text).second)
            distinct.push_back(std::move(edit));
    }
    return distinct;
}

// Without the statements inside it.
std::string ownWordsOf(const Statement& statement, const Tokens& tokens) {
    const Span span = statement.span;
    return tokens.wordsOf(
        {span.first, statement.children.empty() ? span.end : statement.children[0]->span.first});
}

bool doesNothing(const Statement& statement, const Tokens& tokens) {
    const Span span = statement.span;
    if (statement.kind == Statement::Kind::Block || tokens[span.first] == ";") return true;
    if (tokens.wordsOf({span.first, span.first + 3}) == "( void )") return true;
    for (std::size_t at = span.first; at < span.end; ++at) {
        if (tokens.isName(at)) return false;
    }
    return tokens[span.first] == "return";
}

}  // namespace

std::vector<const Edit*> Edit::places() const {
    std::vector<const Edit*> all = {this};
    for (const Edit& repeat : repeats) all.push_back(&repeat);
    return all;
}

bool Edit::overlaps(const Edit& other) const {
    for (const Edit* ours : places()) {
        for (const Edit* theirs : other.places()) {
            if (file == other.file && ours->begin <= theirs->end && theirs->begin <= ours->end)
                return true;
        }
    }
    return false;
}

std::string Edit::appliedTo(const std::string& source) const {
    return textWith(places(), source, 0, source.size());
}

std::string textWith(std::vector<const Edit*> places, const std::string& source, std::size_t begin,
                     std::size_t end) {
    std::ranges::sort(places, {}, &Edit::begin);
    std::string text;
    for (const Edit* place : places) {
        text.append(source, begin, place->begin - begin).append(place->replacement);
        begin = place->end;
    }
    return text.append(source, begin, end - begin);
}

std::optional<Edit> asEditBefore(const Edit& earlier, Edit later) {
    const auto moveBack = [&](Edit& place) {
        for (const Edit* made : earlier.places()) {
            if (place.end < made->begin) break;
            if (place.begin <= made->begin + made->replacement.size()) return false;
            for (std::size_t* offset : {&place.begin, &place.end})
                *offset = *offset + (made->end - made->begin) - made->replacement.size();
        }
        return true;
    };
    if (later.file == earlier.file &&
        (!moveBack(later) || !std::ranges::all_of(later.repeats, moveBack)))
        return std::nullopt;
    return later;
}

std::vector<Edit> editsOf(const std::string& source, const Context& context) {
    EditList edits(source, context);
    addUsualEdits(edits);
    return inOrder(std::move(edits.all), source);
}

std::vector<Edit> editsForError(const std::string& source, int line, const Context& context) {
    EditList edits(source, context);
    addUsualEdits(edits);
    for (Edit& edit : edits.all) {
        const int distance = std::abs(lineAt(source, edit.begin) - line);
        if (edit.mendsInterface) continue;
        edit.rarity += edit.mayMendErrors ? std::min(2 * distance, 20) : 40;
        edit.mayMendErrors = edit.mayMendErrors || distance == 0;
    }
    std::erase_if(edits.all, [&](const Edit& edit) {
        return !edit.mendsInterface && (line == 0 || !edit.mayMendErrors);
    });
    const std::size_t usual = edits.all.size();
    if (line > 0) editSyntax(edits, line);
    for (std::size_t at = usual; at < edits.all.size(); ++at)
        edits.all[at].kin = edits.all[at].slip + "\n" + edits.all[at].replacement;
    return inOrder(std::move(edits.all), source);
}

bool isStub(const std::string& source, const std::string& stub) {
    const Outline own(source), given(stub);
    if (!own.tokens.isBalanced()) return false;
    std::set<std::string> known;
    for (const Statement& statement : given.statements)
        known.insert(ownWordsOf(statement, given.tokens));
    return std::ranges::all_of(own.statements, [&](const Statement& statement) {
        return doesNothing(statement, own.tokens) ||
               known.contains(ownWordsOf(statement, own.tokens));
    });
}

std::string diffOf(const std::string& before, const std::string& after) {
    Strings old = split(before, "\n"), now = split(after, "\n");
    while (!old.empty() && !now.empty() && old.back() == now.back()) {
        old.pop_back();
        now.pop_back();
    }
    Strings removed, added;
    bool differs = false;
    for (std::size_t at = 0; at < std::max(old.size(), now.size()); ++at) {
        const bool isSame = at < old.size() && at < now.size() && old[at] == now[at];
        if (isSame && (!differs || old.size() == now.size())) continue;
        differs = true;
        if (at < old.size()) removed.push_back(old[at]);
        if (at < now.size() && !trim(now[at]).empty()) added.push_back(now[at]);
    }
    Strings lines;
    for (const auto& [sign, side] : {std::pair("-", &removed), std::pair("+", &added)}) {
        for (std::size_t at = 0; at < side->size() && at <= mostDiffLines; ++at) {
            const std::string line =
                at == mostDiffLines ? "…" : shorten(trim((*side)[at]), longestDiffLine);
            lines.push_back(format("{} {}", sign, printableLine(line)));
        }
    }
    return join(lines, "\n");
}

}  // namespace assay::edits
