// Slips of whole statements: one too many, one too few, or one in the wrong place.

#include <map>

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

using StatementKind = Statement::Kind;

class StatementEditor {
public:
    explicit StatementEditor(EditList& edits)
        : edits_(edits), tokens_(edits.tokens), outline_(edits.outline) {}

    void run() {
        for (const Statement* statement : edits_.ownStatements()) {
            if (statement->kind == StatementKind::Simple) {
                drop(*statement);
                mendCall(*statement);
                undo(*statement);
            }
            swapWithNext(*statement);
            if (statement->kind == StatementKind::If) mendElse(*statement);
            if (statement->kind == StatementKind::If || statement->kind == StatementKind::Loop) {
                moveBrace(*statement);
                leaveEarly(*statement);
                dropPrinting(*statement);
            }
            if (statement->kind == StatementKind::Loop) resetBefore(*statement);
        }
        for (const Routine& routine : outline_.routines) {
            if (edits_.isOwn(routine.name)) returnAtEnd(routine);
        }
    }

private:
    std::string textOf(const Statement& statement) const { return tokens_.textOf(statement.span); }
    const std::string& wordOf(const Statement& statement) const {
        return tokens_[statement.span.first];
    }
    bool jumps(const Statement& statement) const {
        return isOneOf(wordOf(statement), {"return", "break", "continue", "throw"});
    }

    Edit& addAfter(const Statement& statement, const std::string& text, const char* slip,
                   int rarity) {
        if (statement.isInBlock()) return edits_.append(statement.span, " " + text, slip, rarity);
        return edits_.replace(statement.span, format("{{ {} {} }}", textOf(statement), text), slip,
                              rarity);
    }

    void drop(const Statement& statement) {
        const Statement& parent = *statement.parent;
        if (wordOf(statement) != ";") {
            Edit& edit = edits_.replace(statement.span, statement.isInBlock() ? "" : "{}",
                                        "a statement too many", 27);
            edit.changesFlow = edit.dropsStatement = true;
            // What was printed to find a bug is seldom printed in only one place.
            if (onlyPrints(statement)) edit.kin = "printed\n";
        } else if (const Statement* next = statement.isInBlock() ? nullptr : parent.next()) {
            Edit& edit = edits_.replace({statement.span.first, next->span.end}, "",
                                        "a stray `;` after a condition", 3);
            edit.end = edit.begin + 1;
            edit.kin = edit.slip + "\n";
            edit.mayMendErrors = true;
        }
    }

    bool onlyPrints(const Statement& statement) const {
        if (statement.children.empty())
            return isOneOf(wordOf(statement), {"printf", "puts", "putchar", "cout", "System"});
        return std::ranges::all_of(statement.children,
                                   [&](const Statement* child) { return onlyPrints(*child); });
    }

    void dropPrinting(const Statement& statement) {
        if (!statement.isInBlock() || !onlyPrints(statement)) return;
        Edit& edit = edits_.replace(statement.span, "", "a statement too many", 46);
        edit.changesFlow = edit.dropsStatement = true;
    }

    void mendCall(const Statement& statement) {
        const Routine& routine = *outline_.routineAt(statement.span.first);
        const bool returns = wordOf(statement) == "return";
        const Span call{statement.span.first + (returns ? 1 : 0), statement.span.end - 1};
        if (!routine.givesValue || call.size() < 3 || tokens_[call.end - 1] != ")" ||
            tokens_.find(call, {"=", "+=", "<<", ">>"}) < call.end)
            return;
        const bool recurses = tokens_[call.first] == tokens_[routine.name];
        if (!returns) {
            if (!mayGiveValue(tokens_[call.first])) return;
            Edit& edit = edits_.prepend(statement.span, "return ", "a missing `return`", 12);
            edit.mayMendErrors = true;
        }
        const bool isNumber = tokens_.find(routine.head, {"bool", "boolean"}) > routine.name;
        if (isNumber && tokens_.find(routine.head, {"int"}) > routine.name) return;
        for (const bool succeeds : {true, false}) {
            const char* value = isNumber ? (succeeds ? "1" : "0") : succeeds ? "true" : "false";
            const std::string test = tokens_.textOf(call);
            const std::string text =
                format("if ({}) return {};", succeeds ? test : format("!({})", test), value);
            // Braces keep it from an `else` that follows.
            Edit& edit = edits_.replace(
                statement.span, statement.isInBlock() ? text : format("{{ {} }}", text),
                returns ? "a `return` that should depend on the result" : "a result is ignored",
                (succeeds ? 9 : 30) + (recurses ? 0 : 15));
            edit.changesFlow = true;
        }
    }

    // Whether any overload of the function returns a value.
    bool mayGiveValue(const std::string& name) const {
        return std::ranges::any_of(outline_.routines, [&](const Routine& routine) {
            return tokens_[routine.name] == name && routine.givesValue;
        });
    }

    // The statements that would take this one back.
    Strings oppositesOf(const Statement& statement) const {
        static const std::map<std::string, std::string> opposites = {
            {"true", "false"}, {"false", "true"}, {"1", "0"},   {"++", "--"},
            {"--", "++"},      {"+=", "-="},      {"-=", "+="}, {"insert", "erase"}};
        const Span span = statement.span;
        Strings texts;
        for (std::size_t at = span.first; at < span.end; at = tokens_.after(at)) {
            const std::string before = tokens_.textOf({span.first, at});
            const bool isValue = tokens_[at - 1] == "=" && at + 2 == span.end;
            if (tokens_[at] == "push_back") texts.push_back(before + "pop_back();");
            const auto other = opposites.find(tokens_[at]);
            if (other != opposites.end() && (isValue || !tokens_.isLiteral(at))) {
                texts.push_back(format("{}{}{}{}", before, isValue ? " " : "", other->second,
                                       tokens_.textOf({at + 1, span.end})));
            } else if (isValue && tokens_[at - 2] == "]") {
                texts.push_back(before + " 0;");
            }
        }
        return texts;
    }

    // Mends backtracking that forgets to undo this statement after the recursive call.
    void undo(const Statement& statement) {
        const std::string& name = tokens_[outline_.routineAt(statement.span.first)->name];
        for (const Statement* later = statement.next(); later != nullptr; later = later->next()) {
            bool recurses = false;
            for (std::size_t at = later->span.first; at < later->span.end; ++at)
                recurses = recurses || tokens_[at] == name;
            if (!recurses || jumps(*later)) continue;
            for (const std::string& text : oppositesOf(statement))
                addAfter(*later, text, "a change is never undone", 31);
        }
    }

    void swapWithNext(const Statement& statement) {
        const Statement* next = statement.next();
        if (next == nullptr || next->kind == StatementKind::Label || wordOf(*next) == "return")
            return;
        if (statement.kind == StatementKind::Label && statement.parent->children[0] != &statement &&
            tokens_[statement.span.first - 2] != "break") {
            if (const Statement* last =
                    outline_.statementAt({statement.span.first - 1, statement.span.first}))
                addAfter(*last, "break;", "a missing `break`", 14).kin = "falls through\n";
        }
        if (statement.kind == StatementKind::Label || statement.kind == StatementKind::Declaration)
            return;
        edits_.exchange(statement.span, next->span, "two statements are in the wrong order", 35)
            .changesFlow = true;
    }

    void mendElse(const Statement& statement) {
        const Statement* next = statement.next();
        if (statement.children.size() == 1 && next != nullptr &&
            next->kind != StatementKind::Declaration && next->kind != StatementKind::Label) {
            Edit& edit = edits_.replace({statement.span.first, next->span.end}, "else ",
                                        "a missing `else`", 37);
            edit.begin = edit.end = tokens_.beginOf(next->span.first);
            if (next->kind == StatementKind::If) edit.kin = edit.slip + "\n";
            edit.changesFlow = true;
        } else if (statement.children.size() == 2 && statement.isInBlock()) {
            Edit& edit = edits_.replace(statement.children[0]->span.end, "", "a stray `else`", 43);
            edit.changesFlow = true;
            dropEveryElse(statement);
        }
        if (statement.children.size() == 2) mendElseIf(*statement.children[1]);
    }

    // Tests that should all be made, in a chain that stops at the first.
    void dropEveryElse(const Statement& statement) {
        std::vector<Change> changes;
        for (const Statement* link = &statement;
             link->children.size() == 2 && link->children[1]->kind == StatementKind::If;
             link = link->children[1])
            changes.push_back({{link->children[0]->span.end, link->children[1]->span.first}, ""});
        if (changes.size() > 1)
            edits_.replaceTogether(changes, "a stray `else`", 45).changesFlow = true;
    }

    void mendElseIf(const Statement& branch) {
        const std::size_t first = branch.span.first;
        if (tokens_[first] == "(") {
            // `else (n < 0) ...` does not compile, and `else (n < 0); ...` does.
            const std::size_t end = tokens_.after(first);
            const char* slip = "`else` in place of `else if`";
            const Statement* next = tokens_[end] == ";" ? branch.parent->next() : nullptr;
            Edit& edit = edits_.replace({first, next != nullptr ? next->span.end : end},
                                        "if " + tokens_.textOf({first, end}), slip, 1);
            edit.end = tokens_.endOf(next != nullptr ? end : end - 1);
            edit.changesFlow = edit.mayMendErrors = true;
            edit.kin = slip;
        } else if (branch.kind == StatementKind::If && branch.children.size() == 1) {
            Edit& edit = edits_.replace(branch.span, textOf(*branch.children[0]),
                                        "`else if` in place of `else`", 38);
            edit.changesFlow = edit.mayMendErrors = true;
        }
    }

    void moveBrace(const Statement& statement) {
        if (statement.children.empty() || !statement.isInBlock() || wordOf(statement) == "do")
            return;
        const char* slip = "a statement is on the wrong side of a brace";
        const Statement& body = *statement.children.back();
        const Span brace{body.span.end - 1, body.span.end};
        const bool hasBraces = body.kind == StatementKind::Block;
        if (hasBraces && body.children.size() > 1) {
            const Span last = body.children.back()->span;
            Edit& edit = edits_.exchange(last, brace, slip, 39);
            edit.region = edits_.regionOf(statement.span);
            edit.changesFlow = true;
        }
        const Statement* next = statement.next();
        if (next == nullptr || next->kind == StatementKind::Declaration ||
            next->kind == StatementKind::Label || wordOf(body) == ";" ||
            (wordOf(*next) == "return" && next->next() == nullptr))
            return;
        if (hasBraces) {
            edits_.exchange(brace, next->span, slip, 47).changesFlow = true;
        } else {
            const Span both{body.span.first, next->span.end};
            edits_.replace(both, format("{{ {} }}", tokens_.textOf(both)), "missing braces", 33)
                .changesFlow = true;
            // Also try braces around three statements, as a swap has three.
            const Statement* third = next->next();
            if (third == nullptr || third->kind != StatementKind::Simple) return;
            const Span three{body.span.first, third->span.end};
            edits_.replace(three, format("{{ {} }}", tokens_.textOf(three)), "missing braces", 40)
                .changesFlow = true;
        }
    }

    void leaveEarly(const Statement& statement) {
        if (statement.kind != StatementKind::If || statement.children.empty()) return;
        const Statement* last = statement.children[0];
        if (last->kind == StatementKind::Block && !last->children.empty())
            last = last->children.back();
        if (last->kind != StatementKind::Simple || jumps(*last)) return;
        for (const Statement* outer = &statement; outer != nullptr; outer = outer->parent) {
            if (outer->kind != StatementKind::Loop) continue;
            addAfter(*last, "break;", "a missing `break`", 41).kin = "goes on\n";
            break;
        }
        const Routine& routine = *outline_.routineAt(statement.span.first);
        if (!routine.givesValue || tokens_[routine.name] == "main")
            addAfter(*last, routine.givesValue ? "return 0;" : "return;", "a missing `return`", 45)
                .kin = "stays\n";
    }

    // The last literal that the variable is given before token `end`; 0 if there is none.
    std::string startOf(const Variable& variable, std::size_t end) const {
        for (std::size_t at = end; at-- > variable.name;) {
            if (tokens_[at] == tokens_[variable.name] && tokens_[at + 1] == "=" &&
                tokens_.isLiteral(at + 2) && isOneOf(tokens_[at + 3], {";", ","}))
                return tokens_[at + 2];
        }
        return "0";
    }

    // A sum or a flag that an inner loop works on, and that should start afresh each time round.
    void resetBefore(const Statement& loop) {
        if (!loop.isInBlock() || loop.children.empty()) return;
        const bool isNested = loop.parent->parent != nullptr;
        const Span body = loop.children[0]->span;
        const Statement* earlier = nullptr;
        for (const Statement* one : loop.parent->children) {
            if (one->kind == StatementKind::Loop && one->span.end <= loop.span.first) earlier = one;
        }
        Strings resets;
        for (std::size_t at = body.first; at < body.end; ++at) {
            const bool changes =
                isOneOf(tokens_[at + 1], {"=", "+=", "*=", "++"}) || tokens_[at - 1] == "++";
            const Variable* variable = changes ? outline_.variableAt(tokens_[at], at) : nullptr;
            if (variable == nullptr || !variable->isNumber ||
                outline_.statementAt({at, at + 1})->kind != StatementKind::Simple)
                continue;
            // The stale value comes from the outer loop's last turn, or else from an earlier loop.
            if (isNested && variable->name < loop.parent->span.first) {
                addOnce(resets, format("{} = {}; ", tokens_[at],
                                       startOf(*variable, loop.parent->span.first)));
            } else if (earlier != nullptr && variable->name < earlier->span.first &&
                       tokens_.mentions(earlier->span, tokens_[at])) {
                addOnce(resets,
                        format("{} = {}; ", tokens_[at], startOf(*variable, earlier->span.first)));
            }
        }
        const char* slip = "a variable is not reset";
        for (const std::string& reset : resets) edits_.prepend(loop.span, reset, slip, 29);
        if (resets.size() > 1) edits_.prepend(loop.span, join(resets, ""), slip, 41);
    }

    void returnAtEnd(const Routine& routine) {
        if (!routine.givesValue || routine.body->children.empty() ||
            tokens_[routine.name] == "main" || jumps(*routine.body->children.back()))
            return;
        const Statement& last = *routine.body->children.back();
        const bool isTruth = tokens_.find(routine.head, {"bool", "boolean"}) < routine.name;
        Strings values = isTruth ? Strings{"false", "true"} : Strings{"0", "1", "-1"};
        for (const Variable& variable : outline_.variables) {
            if (variable.place == Variable::Place::Local &&
                variable.scope.holds({routine.body->span.end - 2, routine.body->span.end - 1}) &&
                outline_.statementAt(variable.declarator)->parent == routine.body)
                values.insert(values.begin(), tokens_[variable.name]);
        }
        for (const std::string& value : values) {
            Edit& edit = addAfter(last, format("return {};", value), "a missing `return`", 17);
            edit.changesFlow = edit.mayMendErrors = true;
        }
    }

    EditList& edits_;
    const Tokens& tokens_;
    const Outline& outline_;
};

}  // namespace

void editStatements(EditList& edits) { StatementEditor(edits).run(); }

}  // namespace assay::edits
