// Short statements that are often forgotten.

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

Edit& addAfterStatement(EditList& edits, const Statement& statement, const std::string& text,
                        const char* slip, int rarity) {
    Edit& edit = edits.append(statement.span, " " + text, slip, rarity);
    edit.kin = format("{}\n", slip);
    return edit;
}

// Prints a line end after the loop, by the same means that the loop prints with.
void endLineAfter(EditList& edits, const Statement& loop) {
    const Tokens& tokens = edits.tokens;
    for (std::size_t at = loop.span.first; at < loop.span.end; ++at) {
        const char* text = tokens[at] == "System"                       ? "System.out.println();"
                           : tokens[at] == "cout"                       ? R"(std::cout << "\n";)"
                           : isOneOf(tokens[at], {"printf", "putchar"}) ? R"(printf("\n");)"
                                                                        : nullptr;
        if (text == nullptr) continue;
        addAfterStatement(edits, loop, text, "a line end is never printed", 30);
        return;
    }
}

void endStringAfter(EditList& edits, const Statement& loop) {
    const Tokens& tokens = edits.tokens;
    const Span test = loop.condition;
    for (std::size_t at = loop.span.first; at < loop.span.end; ++at) {
        if (tokens[at + 1] != "[" || tokens[tokens.after(at + 1)] != "=") continue;
        const Variable* text = edits.outline.variableAt(tokens[at], at);
        if (text == nullptr || tokens[text->type.end - 1] != "char" || text->name > loop.span.first)
            continue;
        Strings ends;
        const Variable* index = edits.outline.variableAt(tokens[at + 2], at);
        if (index != nullptr && index->name < loop.span.first) ends.push_back(tokens[at + 2]);
        if (test.size() > 2 && tokens[test.first + 1] == "<")
            ends.push_back(tokens.textOf({test.first + 2, test.end}));
        for (const std::string& end : ends) {
            addAfterStatement(edits, loop, format("{}[{}] = '\\0';", tokens[at], end),
                              "a string has no terminator", 21);
        }
    }
}

// Adds the missing step to a `while` whose body never changes a variable that it tests.
void stepIn(EditList& edits, const Statement& loop) {
    const Tokens& tokens = edits.tokens;
    const Statement& body = *loop.children[0];
    if (body.kind != Statement::Kind::Block || body.children.empty()) return;
    for (std::size_t at = loop.condition.first; at < loop.condition.end; ++at) {
        const Variable* counter = edits.outline.variableAt(tokens[at], at);
        if (counter == nullptr || !counter->isNumber || counter->dimensions > 0) continue;
        bool changes = false;
        for (std::size_t use = loop.span.first; use < loop.span.end; ++use) {
            changes = changes || (tokens[use] == tokens[at] &&
                                  (isOneOf(tokens[use + 1], {"=", "+=", "-=", "/=", "++", "--"}) ||
                                   isOneOf(tokens[use - 1], {"++", "--", "&", ">>"})));
        }
        if (changes) continue;
        Strings steps = {"++;", "--;"};
        if (contains(tokens.wordsOf(body.span), tokens[at] + " % 10")) steps = {" /= 10;"};
        for (const std::string& step : steps) {
            addAfterStatement(edits, *body.children.back(), tokens[at] + step,
                              "a loop never moves on", 36)
                .changesFlow = true;
        }
    }
}

// Takes the absolute value of a product or a difference, such as an area or a distance.
void dropSignAfter(EditList& edits, const Statement& statement) {
    const Tokens& tokens = edits.tokens;
    const Span span = statement.span;
    const std::size_t equals = tokens.find(span, {"="});
    if (equals == span.end || tokens.find({equals, span.end}, {"*", "-"}) == span.end) return;
    const Variable* result = edits.outline.variableAt(tokens[equals - 1], span.end - 1);
    if (result == nullptr || !result->isNumber || result->dimensions > 0 || result->isConstant)
        return;
    addAfterStatement(edits, statement, format("if ({0} < 0) {0} = -{0};", tokens[equals - 1]),
                      "a result should lose its sign", 49);
}

}  // namespace

void editOmissions(EditList& edits) {
    for (const Statement* statement : edits.ownStatements()) {
        if (!statement->isInBlock()) continue;
        if (statement->kind == Statement::Kind::Simple ||
            statement->kind == Statement::Kind::Declaration)
            dropSignAfter(edits, *statement);
        if (statement->kind != Statement::Kind::Loop || statement->children.empty()) continue;
        if (edits.context.judgesOutput) endLineAfter(edits, *statement);
        if (!edits.context.dialect.checksFlow) endStringAfter(edits, *statement);
        if (edits.tokens[statement->span.first] != "for") stepIn(edits, *statement);
    }
}

}  // namespace assay::edits
