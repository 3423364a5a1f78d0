// A variable of the wrong type, together with the formats that read and print it.

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

using Variables = std::vector<const Variable*>;

struct Retyping {
    std::string old, type;
    std::string read, printed;  ///< its conversions; `printed` is empty if the old one will do
    int rarity = 0;
};

// Whether no use of it needs an integer, and it counts no loop's turns.
bool mayHaveFraction(const Variable& variable, const Outline& outline) {
    const Tokens& tokens = outline.tokens;
    std::size_t subscriptEnd = 0;
    for (std::size_t at = variable.name + 1; at < variable.scope.end; ++at) {
        if (tokens[at] == "[") subscriptEnd = std::max(subscriptEnd, tokens.partnerOf(at));
        if (tokens[at] != tokens[variable.name]) continue;
        const Statement* statement = outline.statementAt({at, at + 1});
        if (at < subscriptEnd || isOneOf(tokens[at - 1], {"%", "++", "--"}) ||
            isOneOf(tokens[at + 1], {"%", "%=", "++", "--"}) ||
            (statement != nullptr && statement->kind != Statement::Kind::If &&
             !statement->children.empty()))
            return false;
    }
    return true;
}

// A declaration is split where its variables no longer share a type.
void retypeDeclarations(const EditList& edits, const Variables& chosen, const Retyping& retyping,
                        std::vector<Change>& changes) {
    const Variable* last = nullptr;
    for (const Variable& variable : edits.outline.variables) {
        const bool isChosen = has(chosen, &variable);
        const std::size_t first = variable.declarator.first;
        if (first == variable.type.end) {
            if (isChosen) changes.push_back({variable.type, retyping.type});
        } else if (isChosen != has(chosen, last)) {
            changes.push_back(
                {{first - 1, first}, format("; {} ", isChosen ? retyping.type : retyping.old)});
        }
        last = &variable;
    }
}

void retypeFormats(const EditList& edits, const Variables& chosen, const Retyping& retyping,
                   std::vector<Change>& changes) {
    const Tokens& tokens = edits.tokens;
    const auto concerns = [&](Span argument) {
        for (std::size_t at = argument.first; at < argument.end; ++at) {
            if (tokens[at] == "[") at = tokens.partnerOf(at);
            if (has(chosen, edits.outline.variableAt(tokens[at], at))) return true;
        }
        return false;
    };
    for (std::size_t at = chosen[0]->name; at < chosen[0]->scope.end; ++at) {
        const std::string& other = isScanFormat(tokens, at) ? retyping.read : retyping.printed;
        std::string text = tokens[at];
        const std::vector<Conversion> conversions = conversionsAt(tokens, at);
        for (auto one = conversions.rbegin(); one != conversions.rend(); ++one) {
            if (!other.empty() && concerns(one->argument))
                text.replace(one->position, one->text.size(), other);
        }
        if (text != tokens[at]) changes.push_back({{at, at + 1}, text});
    }
}

void retype(EditList& edits, const Variables& chosen, const Retyping& retyping, int rarity) {
    std::vector<Change> changes;
    retypeDeclarations(edits, chosen, retyping, changes);
    retypeFormats(edits, chosen, retyping, changes);
    if (!changes.empty()) edits.replaceTogether(changes, "a variable has the wrong type", rarity);
}

void retypeIn(EditList& edits, const Routine& routine, const Retyping& retyping) {
    constexpr std::size_t mostTriedAlone = 6;
    const bool becomesReal = retyping.old == "int" && retyping.type == "double";
    Variables all;
    for (const Variable& variable : edits.outline.variables) {
        const Statement* statement = edits.outline.statementAt(variable.declarator);
        if (statement != nullptr && statement->parent == routine.body &&
            statement->kind == Statement::Kind::Declaration &&
            edits.tokens.wordsOf(variable.type) == retyping.old &&
            variable.name == variable.declarator.first &&
            (!becomesReal || mayHaveFraction(variable, edits.outline)))
            all.push_back(&variable);
    }
    if (all.empty()) return;
    retype(edits, all, retyping, retyping.rarity);
    if (!becomesReal || all.size() > mostTriedAlone) return;
    for (const Variable* one : all) retype(edits, {one}, retyping, retyping.rarity + 6);
}

}  // namespace

void editTypes(EditList& edits) {
    // In Java, the calls that read would have to change too.
    if (!edits.context.judgesOutput || edits.context.dialect.checksFlow) return;
    const Strings decimals = conversionsExpected(edits.context);
    std::vector<Retyping> retypings = {{"int", "long long", "%lld", "%lld", 50},
                                       {"float", "double", "%lf", "", decimals.empty() ? 55 : 38}};
    if (!decimals.empty()) retypings.push_back({"int", "double", "%lf", decimals[0], 30});
    if (decimals.empty()) retypings.push_back({"int", "double", "%lf", "%.0f", 52});
    for (const Routine& routine : edits.outline.routines) {
        if (!edits.isOwn(routine.name)) continue;
        for (const Retyping& retyping : retypings) retypeIn(edits, routine, retyping);
    }
}

}  // namespace assay::edits
