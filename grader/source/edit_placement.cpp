// Statements that are right, but stand in the wrong place.

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

bool isSimple(const Statement& statement) { return statement.kind == Statement::Kind::Simple; }

// The variables that a statement is the first to give a value, from the input.
Strings firstReadBy(const Statement& statement, const Outline& outline) {
    const Tokens& tokens = outline.tokens;
    const Span span = statement.span;
    if (!tokens.mentions(span, "scanf") && !tokens.mentions(span, "cin")) return {};
    Strings names;
    for (std::size_t at = span.first; at < span.end; ++at) {
        const Variable* variable =
            isOneOf(tokens[at - 1], {"&", ">>"}) ? outline.variableAt(tokens[at], at) : nullptr;
        if (variable == nullptr || !variable->isNumber) continue;
        bool isSet = false;
        for (std::size_t use = variable->declarator.end; use < span.first; ++use) {
            isSet = isSet || (tokens[use] == tokens[at] &&
                              (tokens[use + 1] == "=" || isOneOf(tokens[use - 1], {"&", ">>"})));
        }
        if (!isSet) names.push_back(tokens[at]);
    }
    return names;
}

// As in `int n, a[n]; scanf("%d", &n);`.
void moveAfterReading(EditList& edits, const Statement& reading) {
    const Tokens& tokens = edits.tokens;
    const Strings read = firstReadBy(reading, edits.outline);
    const auto usesInput = [&](Span span) {
        return std::ranges::any_of(
            read, [&](const std::string& name) { return tokens.mentions(span, name); });
    };
    std::vector<Change> changes;
    std::string moved;
    for (const Statement* earlier : reading.parent->children) {
        if (earlier == &reading) break;
        const Span span = earlier->span;
        if (isSimple(*earlier) && tokens[span.first + 1] == "=" && usesInput(span)) {
            changes.push_back({span, ""});
            moved += " " + tokens.textOf(span);
        }
        if (earlier->kind != Statement::Kind::Declaration) continue;
        Strings early, late;
        std::string type;
        for (const Variable& variable : edits.outline.variables) {
            if (!span.holds(variable.declarator)) continue;
            type = tokens.textOf(variable.type);
            (usesInput({variable.name + 1, variable.declarator.end}) ? late : early)
                .push_back(tokens.textOf(variable.declarator));
        }
        if (late.empty()) continue;
        changes.push_back({span, early.empty() ? "" : format("{} {};", type, join(early, ", "))});
        moved += format(" {} {};", type, join(late, ", "));
    }
    if (changes.empty()) return;
    changes.push_back({reading.span, tokens.textOf(reading.span) + moved});
    edits.replaceTogether(changes, "a value is used before it is read", 6);
}

void moveAcrossOpeningBrace(EditList& edits, const Statement& loop, const Statement& body) {
    const Tokens& tokens = edits.tokens;
    const Statement& first = *body.children[0];
    const Span head{loop.span.first, body.span.first + 1};
    if (isSimple(first) && body.children.size() > 1) {
        const bool isStart = first.span.size() == 4 && tokens.isLiteral(first.span.first + 2);
        edits
            .replaceTogether({{{head.first, head.first + 1},
                               tokens.textOf(first.span) + " " + tokens[head.first]},
                              {first.span, ""}},
                             "a statement belongs before its loop", isStart ? 24 : 50)
            .changesFlow = true;
    }
    const Statement* before = edits.outline.statementAt({head.first - 1, head.first});
    if (before != nullptr && before->next() == &loop && isSimple(*before)) {
        edits
            .replaceTogether({{before->span, ""},
                              {{head.end - 1, head.end}, "{ " + tokens.textOf(before->span)}},
                             "a statement belongs inside the loop", 48)
            .changesFlow = true;
    }
}

// A step that is taken before the work, and not after it, or the reverse.
void moveToOtherEnd(EditList& edits, const Statement& body) {
    if (body.children.size() < 3) return;
    const Tokens& tokens = edits.tokens;
    const char* slip = "a statement is at the wrong end of its loop";
    const Span first = body.children[0]->span, last = body.children.back()->span;
    const Span opening{body.span.first, body.span.first + 1}, end{last.end - 1, last.end};
    if (isSimple(*body.children[0])) {
        edits
            .replaceTogether({{first, ""}, {end, tokens[end.first] + " " + tokens.textOf(first)}},
                             slip, 51)
            .changesFlow = true;
    }
    if (isSimple(*body.children.back())) {
        edits.replaceTogether({{opening, "{ " + tokens.textOf(last)}, {last, ""}}, slip, 51)
            .changesFlow = true;
    }
}

// A search that gives up at the first item that does not match.
void moveElseAfter(EditList& edits, const Statement& loop) {
    const Tokens& tokens = edits.tokens;
    const auto lastOf = [](const Statement* statement) {
        const bool isBlock =
            statement->kind == Statement::Kind::Block && !statement->children.empty();
        return isBlock ? statement->children.back() : statement;
    };
    const Statement* test = lastOf(loop.children[0]);
    if (test->kind != Statement::Kind::If || test->children.size() != 2 ||
        tokens[lastOf(test->children[1])->span.first] != "return")
        return;
    const Span branch = test->children[1]->span, rest{branch.end, loop.span.end};
    Edit& edit = edits.replace({branch.first - 1, loop.span.end},
                               trim(tokens.textOf(rest) + " " + tokens.textOf(branch)),
                               "an `else` belongs after its loop", 24);
    edit.region = edits.regionOf(loop.span);
    edit.changesFlow = edit.mayMendErrors = true;
}

void moveTest(EditList& edits, const Statement& loop) {
    const Tokens& tokens = edits.tokens;
    const Span body = loop.children[0]->span, word{loop.span.first, loop.span.first + 1};
    const std::string test = format("while ({})", tokens.textOf(loop.condition));
    if (tokens[word.first] == "do") {
        edits
            .replaceTogether({{word, test}, {{body.end, loop.span.end}, ""}},
                             "a loop tests too late", 50)
            .changesFlow = true;
    } else if (tokens[word.first] == "while" && tokens[body.first] == "{") {
        edits
            .replaceTogether({{{word.first, body.first}, "do"},
                              {{body.end - 1, body.end}, format("}} {};", test)}},
                             "a loop tests too early", 52)
            .changesFlow = true;
    }
}

// As when a loop takes a number apart, and the number is then compared with the result.
void keepAcross(EditList& edits, const Statement& loop) {
    const Tokens& tokens = edits.tokens;
    const Span span = loop.span;
    for (std::size_t at = loop.condition.first; at < loop.condition.end; ++at) {
        const std::string& name = tokens[at];
        const Variable* variable = edits.outline.variableAt(name, at);
        if (variable == nullptr || !variable->isNumber || variable->name > span.first ||
            !tokens.mentions({span.end, variable->scope.end}, name))
            continue;
        const std::string words = " " + tokens.wordsOf(span);
        const auto has = [&](const std::string& part) { return contains(words, part); };
        if (!has(format(" {} /=", name)) && !has(format(" {0} = {0} /", name)) &&
            !has(format(" {} --", name)) && !has(format(" {0} = {0} - 1", name)))
            continue;
        edits.replaceTogether({{{span.first, span.first + 1},
                                format("{{ {0} {1}_before = {1}; {2}",
                                       tokens.textOf(variable->type), name, tokens[span.first])},
                               {{span.end - 1, span.end},
                                format("{0} {1} = {1}_before; }}", tokens[span.end - 1], name)}},
                              "a loop uses up a value that is needed after it", 33);
    }
}

}  // namespace

void editPlacement(EditList& edits) {
    for (const Statement* statement : edits.ownStatements()) {
        if (!statement->isInBlock()) continue;
        if (isSimple(*statement)) moveAfterReading(edits, *statement);
        if (statement->kind != Statement::Kind::Loop || statement->children.empty() ||
            statement->span.end > edits.tokens.size())
            continue;
        const Statement& body = *statement->children[0];
        if (body.kind == Statement::Kind::Block && !body.children.empty()) {
            moveAcrossOpeningBrace(edits, *statement, body);
            moveToOtherEnd(edits, body);
        }
        if (statement->condition.empty()) continue;
        if (edits.tokens[statement->span.first] != "do") moveElseAfter(edits, *statement);
        moveTest(edits, *statement);
        keepAcross(edits, *statement);
    }
}

}  // namespace assay::edits
