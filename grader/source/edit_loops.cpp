// Slips in the head of a counting loop that take more than one token to mend.

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

/// `for (... counter = start; counter comparison limit; step)`
struct CountingLoop {
    std::string counter, start, comparison, limit;
    bool countsUp = false;
    Span changed;  ///< from the start to the step
    Span startSpan, limitSpan;

    bool testsUpwards() const { return comparison[0] == '<'; }
    bool isStrict() const { return comparison.size() == 1; }
};

std::optional<CountingLoop> countingLoopOf(const Tokens& tokens, const std::vector<Span>& head) {
    const Span test = head[1], step = head[2];
    const std::size_t equals = tokens.find(head[0], {"="});
    if (equals + 1 >= head[0].end || test.size() < 3 || tokens[equals - 1] != tokens[test.first] ||
        !isOneOf(tokens[test.first + 1], {"<", "<=", ">", ">="}) ||
        tokens.find({head[0].first, step.end}, {",", "&&", "||"}) < step.end)
        return std::nullopt;
    const std::string& counter = tokens[test.first];
    const auto stepsBy = [&](char sign) {
        return isOneOf(
            tokens.wordsOf(step),
            {format("{0} {1}{1}", counter, sign), format("{1}{1} {0}", counter, sign),
             format("{} {}= 1", counter, sign), format("{0} = {0} {1} 1", counter, sign)});
    };
    if (!stepsBy('+') && !stepsBy('-')) return std::nullopt;
    return CountingLoop{counter,
                        tokens.textOf({equals + 1, head[0].end}),
                        tokens[test.first + 1],
                        tokens.textOf({test.first + 2, test.end}),
                        stepsBy('+'),
                        {equals + 1, step.end},
                        {equals + 1, head[0].end},
                        {test.first + 2, test.end}};
}

// `step` is 1 or -1.
std::string shiftedBy(const std::string& value, int step) {
    if (const auto number = value.size() < 10 ? parseInteger(value) : std::nullopt)
        return std::to_string(*number + step);
    for (const std::string undone : {" - 1", "-1", " + 1", "+1"}) {
        if (value.ends_with(undone) && contains(undone, step > 0 ? "-" : "+"))
            return value.substr(0, value.size() - undone.size());
    }
    return value + (step > 0 ? " + 1" : " - 1");
}

void editCountingLoop(EditList& edits, const CountingLoop& loop) {
    const auto offer = [&](const std::string& start, bool isUp, bool isStrict,
                           const std::string& limit, const char* slip, int rarity) {
        edits.replace(loop.changed,
                      format("{0}; {1} {2}{3} {4}; {1}{5}", start, loop.counter, isUp ? '<' : '>',
                             isStrict ? "" : "=", limit, isUp ? "++" : "--"),
                      slip, rarity);
    };
    const char* wrongWay = "a loop runs the wrong way";
    const bool isUp = loop.testsUpwards(), isStrict = loop.isStrict();
    offer(loop.start, !isUp, isStrict, loop.limit, wrongWay, 44);
    if (isUp != loop.countsUp) return;
    const int forwards = isUp ? 1 : -1;
    offer(isStrict ? shiftedBy(loop.limit, -forwards) : loop.limit, !isUp, false, loop.start,
          wrongWay, 31);
    const int shift = isStrict ? forwards : -forwards;
    offer(shiftedBy(loop.start, shift), isUp, !isStrict, loop.limit,
          "a loop starts and ends one off", 25);
}

std::vector<Span> headOf(const Statement& statement, const Tokens& tokens) {
    const std::size_t first = statement.span.first;
    if (tokens[first] != "for" || tokens[first + 1] != "(") return {};
    std::vector<Span> head = tokens.split({first + 2, tokens.partnerOf(first + 1)}, {";"});
    if (head.size() != 3 || head[1].empty() || head[2].empty()) return {};
    return head;
}

void editRange(EditList& edits, const Statement& statement, const CountingLoop& loop) {
    const Tokens& tokens = edits.tokens;
    if (loop.countsUp && !isDigits(loop.start)) {
        for (const char* start : {"0", "1"})
            edits.replace(loop.startSpan, start, "a loop starts in the wrong place", 49);
    }
    // A loop that reverses an array by swapping, and runs to the end, swaps everything back.
    if (split(tokens.wordsOf(statement.span), "] = ").size() > 2 && !contains(loop.limit, "/") &&
        statement.children.size() == 1 && !tokens.mentions(statement.children[0]->span, "for")) {
        edits.replace(
            loop.limitSpan,
            loop.limitSpan.size() == 1 ? loop.limit + " / 2" : format("({}) / 2", loop.limit),
            "a loop should stop halfway", 47);
    }
    const Statement* outer = statement.parent;
    while (outer != nullptr && outer->kind != Statement::Kind::Loop) outer = outer->parent;
    const std::vector<Span> head = outer != nullptr ? headOf(*outer, tokens) : std::vector<Span>();
    const auto around = head.empty() ? std::nullopt : countingLoopOf(tokens, head);
    if (around && around->limit != loop.limit &&
        !tokens.mentions(loop.limitSpan, around->counter)) {
        edits.replaceTogether({{around->limitSpan, loop.limit}, {loop.limitSpan, around->limit}},
                              "the limits of two loops are swapped", 42);
    }
}

// As in `for (i = 1; 1 <= n; i++)`.
void testCounter(EditList& edits, const std::vector<Span>& head) {
    const Tokens& tokens = edits.tokens;
    const std::size_t equals = tokens.find(head[0], {"="});
    if (equals < head[0].end && tokens.isLiteral(head[1].first) &&
        !tokens.mentions(head[1], tokens[equals - 1]))
        edits.replace(head[1].first, tokens[equals - 1], "a value in place of a variable", 6);
}

}  // namespace

void editLoops(EditList& edits) {
    const Tokens& tokens = edits.tokens;
    for (const Statement* statement : edits.ownStatements()) {
        const std::vector<Span> head = headOf(*statement, tokens);
        if (head.empty()) continue;
        testCounter(edits, head);
        if (tokens.find(head[2], {"<", "<=", ">", ">=", "!="}) < head[2].end)
            edits.exchange(head[1], head[2], "a loop's test and step are swapped", 6);
        if (const auto loop = countingLoopOf(tokens, head)) {
            editCountingLoop(edits, *loop);
            editRange(edits, *statement, *loop);
        }
    }
}

}  // namespace assay::edits
