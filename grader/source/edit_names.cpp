// One name typed for another.

#include <algorithm>
#include <map>
#include <tuple>

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

constexpr std::size_t mostNamesForOne = 8;
constexpr const char* nameSlip = "one name in place of another";

/// How a name is used. Only names that are used alike can stand for each other.
struct Usage {
    enum class Role { Value, Member, Function };

    Role role = Role::Value;
    std::size_t suffixes = 0;  ///< subscripts, or arguments
    bool hasMembers = false;

    bool operator<(const Usage& other) const {
        return std::tie(role, suffixes, hasMembers) <
               std::tie(other.role, other.suffixes, other.hasMembers);
    }
};

Usage usageAt(const Tokens& tokens, std::size_t at) {
    Usage usage;
    if (tokens[at + 1] == "(") {
        return {Usage::Role::Function,
                tokens.split({at + 2, tokens.partnerOf(at + 1)}, {","}).size(),
                isOneOf(tokens[at - 1], {".", "->"})};
    }
    if (isOneOf(tokens[at - 1], {".", "->"})) usage.role = Usage::Role::Member;
    for (++at; tokens[at] == "["; at = tokens.after(at)) ++usage.suffixes;
    usage.hasMembers = isOneOf(tokens[at], {".", "->"});
    return usage;
}

bool isCapitalised(const std::string& name) { return name[0] >= 'A' && name[0] <= 'Z'; }

class NameEditor {
public:
    explicit NameEditor(EditList& edits)
        : edits_(edits), tokens_(edits.tokens), outline_(edits.outline) {
        for (const std::size_t at : edits.ownCode()) {
            if (!tokens_.isName(at) || tokens_[at + 1] == "::" || tokens_[at - 1] == "::" ||
                isOneOf(tokens_[at - 1], {"new", "struct", "union", "enum"}) ||
                outline_.declaresAt(at))
                continue;
            uses_.push_back(at);
            addOnce(names_[usageAt(tokens_, at)], tokens_[at]);
            ++counts_[tokens_[at]];
        }
        const Outline headers(edits.context.headers);
        for (const Outline* file : {&outline_, &headers}) {
            for (const Variable& variable : file->variables) {
                if (file == &headers && variable.place != Variable::Place::Global) continue;
                addOnce(names_[{Usage::Role::Value, static_cast<std::size_t>(variable.dimensions)}],
                        file->tokens[variable.name]);
            }
        }
    }

    void run() {
        for (const std::size_t at : uses_) {
            std::vector<std::pair<int, std::string>> ranked;
            for (const std::string& other : names_[usageAt(tokens_, at)]) {
                if (const auto rarity = rarityOf(at, other)) ranked.emplace_back(*rarity, other);
            }
            std::ranges::sort(ranked);
            ranked.resize(std::min(ranked.size(), mostNamesForOne));
            const bool isAssigned = isOneOf(tokens_[at + 1], {"=", "+=", "++", "--"});
            for (const auto& [rarity, other] : ranked)
                edits_.replace(at, other, nameSlip, rarity).changesFlow = isAssigned;
        }
        for (const std::size_t at : edits_.ownCode()) offerVariables(at);
    }

private:
    // Tries variables in place of a constant that fitted only one example, or of an array's element
    // that has been overwritten.
    void offerVariables(std::size_t at) {
        const bool isElement = tokens_.isName(at) && tokens_[at + 1] == "[";
        const Span value{at, isElement ? tokens_.after(at + 1) : at + 1};
        const bool isAssigned = tokens_[at - 1] == "=" && tokens_[value.end] == ";";
        const bool isUsual = isOneOf(tokens_[at], {"0", "1"});
        const bool isBound = isDigits(tokens_[at]) && !isUsual &&
                             isOneOf(tokens_[at - 1], {"<", "<=", ">", ">=", "=="});
        const bool isStart = isDigits(tokens_[at]) && isAssigned &&
                             (!isUsual || isLoopVariable(tokens_[at - 2], at));
        if (!isBound && !isStart && !(isElement && isAssigned)) return;
        std::size_t offered = 0;
        for (const std::string& name : names_[Usage()]) {
            const Variable* variable = outline_.variableAt(name, at);
            if (variable == nullptr || !variable->isNumber || variable->dimensions > 0 ||
                variable->name > at || name == tokens_[at - 2] ||
                (isStart && isUsual && !isLoopVariable(name, at)))
                continue;
            if (++offered > mostNamesForOne) return;
            edits_.replace(value, name, "a value in place of a variable", isStart ? 45 : 59).kin =
                format("{}\n{}", tokens_[at], name);
            if (!isElement)
                edits_.replace(value, name + " + 1", "a value in place of a variable",
                               isStart ? 46 : 66);
        }
    }

    bool isOwnFunction(const std::string& name) const {
        return std::ranges::any_of(outline_.routines, [&](const Routine& routine) {
            return tokens_[routine.name] == name;
        });
    }

    bool isDeclaredAnywhere(const std::string& name) const {
        return std::ranges::any_of(outline_.variables, [&](const Variable& variable) {
            return tokens_[variable.name] == name;
        });
    }

    bool isLoopVariable(const std::string& name, std::size_t at) const {
        for (const Statement* outer = outline_.statementAt({at, at + 1}); outer != nullptr;
             outer = outer->parent) {
            if (outer->kind == Statement::Kind::Loop && tokens_[outer->condition.first] == name)
                return true;
        }
        return false;
    }

    // As in `a[i] == a[i]` or `n = n`, which switch a test or a statement off, and mend nothing.
    bool meetsItself(std::size_t at, const std::string& other) const {
        const auto isEdge = [&](std::size_t token) {
            return isOneOf(tokens_[token],
                           {"", "(", ")", ";", "{", "}", ",", "&&", "||", "?", "else"});
        };
        Span span{at, at + 1};
        while (!isEdge(span.first - 1)) --span.first;
        while (!isEdge(span.end)) ++span.end;
        const std::size_t middle = span.first + span.size() / 2;
        if (span.size() % 2 == 0 ||
            !isOneOf(tokens_[middle], {"==", "!=", "<", "<=", ">", ">=", "=", "-", "/", "%"}))
            return false;
        const auto wordAt = [&](std::size_t token) { return token == at ? other : tokens_[token]; };
        for (std::size_t left = span.first; left < middle; ++left) {
            if (wordAt(left) != wordAt(left - span.first + middle + 1)) return false;
        }
        return true;
    }

    // Empty if the other name cannot stand there.
    std::optional<int> rarityOf(std::size_t at, const std::string& other) {
        const std::string& name = tokens_[at];
        const Usage usage = usageAt(tokens_, at);
        if (other == name || meetsItself(at, other)) return std::nullopt;
        if (usage.role == Usage::Role::Function) {
            const bool fits = usage.hasMembers || (isOwnFunction(name) && isOwnFunction(other));
            return fits ? std::optional(52) : std::nullopt;
        }
        int rarity = 56;
        if (usage.role == Usage::Role::Value) {
            const Variable* old = outline_.variableAt(name, at);
            const Variable* now = outline_.variableAt(other, at);
            const auto isStream = [](const std::string& one) {
                return isOneOf(one, {"cin", "cout", "cerr", "endl", "stdin", "stdout", "stderr"});
            };
            if ((now == nullptr && isDeclaredAnywhere(other)) || isStream(name) ||
                isStream(other) ||
                (now != nullptr && now->place == Variable::Place::Local && now->name > at) ||
                (usage.hasMembers && (isCapitalised(name) || isCapitalised(other))))
                return std::nullopt;
            // A macro or a constant takes no value.
            const bool isChanged = isOneOf(tokens_[at + 1], {"=", "+=", "-=", "++", "--"}) ||
                                   isOneOf(tokens_[at - 1], {"++", "--"});
            if (isChanged && (now != nullptr ? now->isConstant : isCapitalised(other)))
                return std::nullopt;
            if (old != nullptr && now != nullptr) {
                if (old->isNumber != now->isNumber || old->dimensions != now->dimensions)
                    return std::nullopt;
                if (tokens_[old->type.end - 1] != tokens_[now->type.end - 1]) rarity += 14;
            } else if (const Variable* known = old != nullptr ? old : now) {
                if (known->dimensions > static_cast<int>(usage.suffixes)) return std::nullopt;
            }
            if (isLoopVariable(other, at)) rarity -= isLoopVariable(name, at) ? 14 : 8;
        } else {
            rarity -= 14;
        }
        if (isCapitalised(name) != isCapitalised(other) && name.size() + other.size() > 2) {
            rarity += 14;
        } else if (isCapitalised(name) && name.size() > 1) {
            rarity -= 14;
        }
        if (name.size() + other.size() > 2 && areAlike(name, other)) rarity -= 12;
        // A name that is hardly used has been forgotten somewhere.
        if (counts_[other] <= 1) rarity -= 10;
        const Statement* statement = outline_.statementAt({at, at + 1});
        if (statement != nullptr && statement->condition.holds({at, at + 1})) rarity -= 8;
        return rarity;
    }

    static bool areAlike(const std::string& one, const std::string& other) {
        const std::size_t longer = std::max(one.size(), other.size());
        return longer < 40 && 3 * editDistance(one, other) <= 2 * longer;
    }

    EditList& edits_;
    const Tokens& tokens_;
    const Outline& outline_;
    std::vector<std::size_t> uses_;
    std::map<Usage, Strings> names_;
    std::map<std::string, int> counts_;
};

}  // namespace

void editNames(EditList& edits) { NameEditor(edits).run(); }

}  // namespace assay::edits
