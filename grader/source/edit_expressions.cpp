// Slips within an expression: its operators, its constants, and an operand that is off by one.

#include <map>

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

bool endsOperand(const Tokens& tokens, std::size_t at) {
    return tokens.isName(at) || tokens.isLiteral(at) || isOneOf(tokens[at], {")", "]"});
}

bool isComparison(const std::string& text) {
    return isOneOf(text, {"<", "<=", ">", ">=", "==", "!="});
}

std::string inPlaceOf(const std::string& wrong, const std::string& right) {
    return format("`{}` in place of `{}`", wrong, right);
}

// The operand that starts there, as far as arithmetic reaches.
Span operandFrom(const Tokens& tokens, std::size_t first) {
    return {first,
            tokens.find({first, tokens.size()}, {")", "]", "}", ",", ";", "?", ":", "&&", "||", "=",
                                                 "<<", ">>", "<", "<=", ">", ">=", "==", "!="})};
}

// A variable, or an element of an array.
bool isPlace(const Tokens& tokens, Span span) {
    std::size_t at = span.first + 1;
    while (at < span.end && tokens[at] == "[") at = tokens.after(at);
    return tokens.isName(span.first) && at == span.end;
}

void editAssignment(EditList& edits, std::size_t at, const Statement* statement) {
    const Tokens& tokens = edits.tokens;
    if (statement != nullptr && statement->condition.holds({at, at + 1})) {
        edits.replace(at, "==", inPlaceOf("=", "=="), 4).mayMendErrors = true;
        // As in `c = getchar() != EOF`.
        const Span assignment{at - 1, operandFrom(tokens, at + 1).end};
        if (tokens.isName(at - 1) && isComparison(tokens[assignment.end]))
            edits.replace(assignment, format("({})", tokens.textOf(assignment)), "missing brackets",
                          5);
    } else if (statement != nullptr && statement->kind == Statement::Kind::Simple) {
        edits.replace(at, "+=", inPlaceOf("=", "+="), 44);
        for (const char* other : {"*=", "-="}) edits.replace(at, other, inPlaceOf("=", other), 68);
        if (isOneOf(tokens[at + 1], {"+", "-"}) && tokens.endOf(at) == tokens.beginOf(at + 1)) {
            const std::string meant = tokens[at + 1] + "=";
            edits.replace({at, at + 2}, meant, inPlaceOf("=" + tokens[at + 1], meant), 9);
        }
        const Span target{statement->span.first, at}, value{at + 1, statement->span.end - 1};
        if (isPlace(tokens, target) && isPlace(tokens, value))
            edits.exchange(target, value, "an assignment is the wrong way round", 33);
        const Variable* flag = edits.outline.variableAt(tokens[at - 1], at);
        if (flag == nullptr || !tokens[flag->type.end - 1].starts_with("bool") ||
            tokens.isLiteral(at + 1))
            return;
        for (const char* keeping : {"|=", "&="})
            edits.replace(at, keeping, "a flag is overwritten", 20);
    }
}

// Tests as mathematics or English has them: `a < b < c`, and `a == 1 || 2`.
void editShorthand(EditList& edits, Span test) {
    const Tokens& tokens = edits.tokens;
    for (std::size_t at = test.first + 1; at < test.end; ++at) {
        if (!isComparison(tokens[at]) || tokens.isTypeArgument(at)) continue;
        const Span middle = operandFrom(tokens, at + 1);
        const std::size_t next = middle.end;
        if (middle.empty() || next >= test.end) continue;
        if (isComparison(tokens[next])) {
            const char* slip = "two comparisons are chained";
            edits.append(middle, " && " + tokens.textOf(middle), slip, 5).kin = slip;
        } else if (isOneOf(tokens[next], {"||", "&&"}) && tokens.isLiteral(next + 1) &&
                   isOneOf(tokens[next + 2], {")", "||", "&&"}) && tokens.isName(at - 1)) {
            const char* slip = "a value is compared with nothing";
            for (std::size_t value = next + 1;
                 tokens.isLiteral(value) && tokens[value - 1] == tokens[next]; value += 2) {
                edits
                    .prepend({value, value + 1}, format("{} {} ", tokens[at - 1], tokens[at]), slip,
                             5)
                    .kin = slip;
            }
        }
    }
}

void editCondition(EditList& edits, const Statement& statement) {
    const Tokens& tokens = edits.tokens;
    const Span condition = statement.condition;
    editShorthand(edits, condition);
    if (const std::size_t comma = tokens.find(condition, {","}); comma < condition.end)
        edits.replace(comma, " &&", inPlaceOf(",", "&&"), 12);
    if (statement.kind == Statement::Kind::If) {
        edits.replace(condition, format("!({})", tokens.textOf(condition)),
                      "a condition is the wrong way round", 32);
    }
    const std::vector<Span> parts = tokens.split(condition, {"&&", "||"});
    for (std::size_t at = 0; at + 1 < parts.size(); ++at) {
        if (parts[at].empty() || parts[at + 1].empty()) return;
        for (const Span kept : {parts[at], parts[at + 1]}) {
            edits.replace({parts[at].first, parts[at + 1].end}, tokens.textOf(kept),
                          "a condition has a part too many", 42);
        }
        edits.exchange(parts[at], parts[at + 1], "two tests are in the wrong order", 44);
        const Span both{parts[at].first, parts[at + 1].end};
        if (tokens[parts[at].end] == "||" && tokens.find(condition, {"&&"}) < condition.end)
            edits.replace(both, format("({})", tokens.textOf(both)), "missing brackets", 25);
    }
}

void editInteger(EditList& edits, std::size_t at, std::int64_t value) {
    const Tokens& tokens = edits.tokens;
    const char* slip = "a constant is wrong";
    const bool isStep = value == 1 && isOneOf(tokens[at - 1], {"+", "-"});
    if (isStep && endsOperand(tokens, at - 2) && !isOneOf(tokens[at + 1], {"*", "/", "%"})) {
        edits.replace({at - 1, at + 1}, "", format("a stray `{} 1`", tokens[at - 1]), 8).begin =
            tokens.endOf(at - 2);
    } else {
        edits.replace(at, value == 0 && tokens[at - 1] == "-" ? "1" : std::to_string(value - 1),
                      slip, value == 0 ? 40 : 20);
    }
    edits.replace(at, std::to_string(value + 1), slip, value == 0 ? 20 : 34);
    if (value > 1) {
        for (const char* common : {"0", "1"}) edits.replace(at, common, slip, 58);
    }
    if (value > 1 && isOneOf(tokens[at - 1], {"%", "/", "*"})) {
        for (const char* zeros : {"0", "00"}) edits.append({at, at + 1}, zeros, slip, 57);
        if (value % 100 == 0) edits.replace(at, std::to_string(value / 10), slip, 57);
    }
    if (tokens[at - 1] == "/" || tokens[at + 1] == "/")
        edits.append({at, at + 1}, ".0", "a division drops its fraction", 22);
}

// Whether an `if` tests the variable and then sets it, as for a running minimum or maximum.
bool isRunningExtreme(const EditList& edits, const std::string& name) {
    return std::ranges::any_of(edits.outline.statements, [&](const Statement& one) {
        return one.kind == Statement::Kind::If && !one.children.empty() &&
               edits.tokens.mentions(one.condition, name) &&
               contains(" " + edits.tokens.wordsOf(one.children[0]->span), format(" {} = ", name));
    });
}

// The first value of a running minimum or maximum.
void editExtremes(EditList& edits) {
    const Tokens& tokens = edits.tokens;
    const char* slip = "a first value is not extreme enough";
    for (const Variable& variable : edits.outline.variables) {
        if (!edits.isOwn(variable.name) || !variable.isNumber || variable.initial.empty() ||
            variable.initial.size() > 3)
            continue;
        const Statement* statement = edits.outline.statementAt(variable.declarator);
        if (statement != nullptr && statement->kind == Statement::Kind::Loop) continue;
        const bool isWide = tokens.find(variable.type, {"long", "int64_t"}) < variable.type.end;
        const std::string most = isWide ? "4000000000000000000L" : "2147483647";
        for (const std::string& extreme : {"-" + most, most})
            edits.replace(variable.initial, extreme, slip, 33);
    }
    for (const Statement* statement : edits.ownStatements()) {
        const std::size_t name = statement->span.first;
        if (statement->span.size() != 4 || tokens[name + 1] != "=" ||
            !isDigit(tokens[name + 2][0]) || !isRunningExtreme(edits, tokens[name]))
            continue;
        for (const char* extreme : {"-2147483647", "2147483647"})
            edits.replace(name + 2, extreme, slip, 33);
    }
}

void offerSteps(EditList& edits, Span operand, int rarity) {
    const Tokens& tokens = edits.tokens;
    if (operand.empty() || !endsOperand(tokens, operand.end - 1) ||
        (tokens.isLiteral(operand.end - 1) &&
         (operand.size() == 1 || tokens[operand.end - 1][0] != '\'')))
        return;
    const Variable* variable = edits.outline.variableAt(tokens[operand.first], operand.first);
    if (tokens[operand.first] == "&" || tokens[operand.first] == "new" ||
        (operand.size() == 1 && variable != nullptr && !variable->isNumber))
        return;
    edits.append(operand, " - 1", "a missing `- 1`", rarity);
    edits.append(operand, " + 1", "a missing `+ 1`", rarity + 1);
}

void editArguments(EditList& edits, std::size_t opening) {
    const Tokens& tokens = edits.tokens;
    const std::vector<Span> arguments =
        tokens.split({opening + 1, tokens.partnerOf(opening)}, {","});
    const bool reads = contains(tokens[opening - 1], "scanf");
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const Span argument = arguments[at];
        if (argument.empty() || tokens[argument.first][0] == '"') continue;
        if (reads && tokens[argument.first] != "&")
            edits.prepend(argument, "&", "a missing `&`", 6).kin = "a missing `&`";
        if (argument.size() == 2 && isOneOf(tokens[argument.end - 1], {"++", "--"})) {
            const std::string& step = tokens[argument.end - 1];
            const char* slip = "an argument is stepped after it is passed";
            edits.replace(argument.end - 1, format(" {} 1", step[0]), slip, 14).kin = slip;
        }
        if (!reads) offerSteps(edits, argument, 46);
        if (at + 1 < arguments.size() && !arguments[at + 1].empty() &&
            !isOneOf(tokens[opening - 1], {"min", "max"}))
            edits.exchange(argument, arguments[at + 1], "two arguments are swapped", 34);
        if (at + 2 < arguments.size() && !arguments[at + 2].empty())
            edits.exchange(argument, arguments[at + 2], "two arguments are swapped", 54);
    }
}

// As in `a + b / 2`.
void addBrackets(EditList& edits, Span operand) {
    const Tokens& tokens = edits.tokens;
    const std::size_t sum = tokens.find({operand.first + 1, operand.end}, {"+", "-"});
    const std::size_t product = tokens.find({operand.first + 1, operand.end}, {"*", "/", "%"});
    const char* slip = "missing brackets";
    const auto bracket = [&](Span part) {
        if (part.size() > 2) edits.replace(part, format("({})", tokens.textOf(part)), slip, 40);
    };
    if (sum < product && product < operand.end) bracket({operand.first, product});
    if (product < operand.end && tokens[product] == "/") bracket({product + 1, operand.end});
    if (product < sum && sum < operand.end && tokens[product] != "/")
        bracket({product + 1, operand.end});
    if (tokens[sum] == "-" && tokens.find({sum + 1, operand.end}, {"+", "-"}) < operand.end)
        bracket({sum + 1, operand.end});
}

void dropLastTerm(EditList& edits, Span operand) {
    const Tokens& tokens = edits.tokens;
    const std::size_t sign = operand.end - 2;
    if (operand.size() < 3 || !isOneOf(tokens[sign], {"+", "-", "*", "/"}) ||
        tokens[sign + 1] == "1" || !endsOperand(tokens, sign - 1))
        return;
    edits.replace({sign, operand.end}, "", "an operation too many", 57).begin =
        tokens.endOf(sign - 1);
}

// A statement or a loop's step that works a value out and drops it, such as `n / 10` or `a == b`.
void storeResult(EditList& edits, std::size_t at, const Statement& statement) {
    const Tokens& tokens = edits.tokens;
    const bool isStep = !statement.condition.empty() && tokens[statement.condition.end] == ";";
    if (!isStep && statement.kind != Statement::Kind::Simple) return;
    const std::size_t first = isStep ? statement.condition.end + 1 : statement.span.first;
    const std::string& sign = tokens[at];
    if (first >= at || !isPlace(tokens, {first, at}) ||
        !isOneOf(sign, {"+", "-", "*", "/", "%", "=="}) ||
        edits.outline.variableAt(tokens[first], first) == nullptr)
        return;
    const std::string other = sign == "==" ? "=" : sign + "=";
    edits.replace(at, other, inPlaceOf(sign, other), 4).mayMendErrors = true;
}

// Where it matters whether a step is taken before its value is used.
void editStep(EditList& edits, std::size_t at) {
    const Tokens& tokens = edits.tokens;
    const bool follows = tokens.isName(at - 1);
    const std::size_t first = follows ? at - 1 : at;
    if (!follows && (!tokens.isName(at + 1) || isOneOf(tokens[at + 2], {"[", ".", "->"}))) return;
    if (follows && tokens[at - 2] == "*" && isOneOf(tokens[at - 3], {";", "{", "}", ")"})) {
        edits.replace({at - 2, at}, format("(*{})", tokens[at - 1]), "missing brackets", 12);
    } else if (!isOneOf(tokens[first - 1], {";", "{", "}", ")", ",", "else", ".", "->"})) {
        edits.exchange({first, first + 1}, {first + 1, first + 2},
                       "a step is taken too early or too late", 41);
    }
}

void reverseDifference(EditList& edits, Span operand) {
    const std::vector<Span> terms = edits.tokens.split(operand, {"+", "-"});
    if (terms.size() == 2 && !terms[0].empty() && !terms[1].empty() &&
        edits.tokens[terms[0].end] == "-" && !edits.tokens.isLiteral(terms[1].first))
        edits.exchange(terms[0], terms[1], "a difference is the wrong way round", 37);
    const std::vector<Span> factors = edits.tokens.split(operand, {"*", "/", "%"});
    if (terms.size() == 1 && factors.size() == 2 && !factors[0].empty() && !factors[1].empty() &&
        edits.tokens[factors[0].end] != "*" && !edits.tokens.isLiteral(factors[1].first))
        edits.exchange(factors[0], factors[1], "a division is the wrong way round", 44);
}

}  // namespace

const std::vector<Alternative>& alternativesTo(const std::string& token) {
    static const std::map<std::string, std::vector<Alternative>> table = {
        {"<", {{"<=", 10, true}, {">", 28, true}, {">=", 50}, {"==", 60}, {"!=", 65}}},
        {"<=", {{"<", 10, true}, {">=", 30, true}, {">", 50}, {"==", 55}, {"!=", 70}}},
        {">", {{">=", 10, true}, {"<", 26, true}, {"<=", 50}, {"==", 55}, {"!=", 50}}},
        {">=", {{">", 10, true}, {"<=", 30, true}, {"<", 50}, {"==", 50}, {"!=", 70}}},
        {"==", {{"!=", 20, true}, {">=", 40, true}, {"<=", 40}, {">", 55}, {"<", 55}}},
        {"!=", {{"==", 20, true}, {"<", 45}, {">", 45}, {"<=", 60}, {">=", 60}}},
        {"&&", {{"||", 16, true}}},
        {"||", {{"&&", 16, true}}},
        {"&", {{"&&", 40}, {"|", 50}}},
        {"|", {{"||", 40}, {"&", 50}, {"^", 60}}},
        {"^", {{"|", 60}, {"&", 60}}},
        {"&=", {{"|=", 40}}},
        {"|=", {{"&=", 40}, {"^=", 60}}},
        {"<<=", {{">>=", 40}}},
        {">>=", {{"<<=", 40}}},
        {"+", {{"-", 26, true}, {"*", 55, true}, {"/", 72}}},
        {"-", {{"+", 26, true}, {"*", 70}, {"/", 70}, {"%", 72}}},
        {"*", {{"+", 50, true}, {"/", 50}, {"-", 70}, {"%", 72}}},
        {"/", {{"%", 36}, {"*", 45, true}, {"-", 68}, {"+", 72}}},
        {"%", {{"/", 36, true}, {"*", 72}}},
        {"++", {{"--", 36, true}}},
        {"--", {{"++", 26, true}}},
        {"+=", {{"-=", 40, true}, {"=", 36, true}, {"*=", 60}}},
        {"-=", {{"+=", 36, true}, {"=", 55}, {"/=", 68}}},
        {"*=", {{"+=", 50}, {"=", 55}, {"/=", 55}}},
        {"/=", {{"%=", 36}, {"*=", 50}, {"-=", 60}}},
        {"%=", {{"/=", 36}}},
        {"=", {{"+=", 42}}},
        {"true", {{"false", 18, true}}},
        {"false", {{"true", 18, true}}},
        {"min", {{"max", 14, true}}},
        {"max", {{"min", 14, true}}},
        {"min_element", {{"max_element", 14, true}}},
        {"max_element", {{"min_element", 14, true}}},
        {"front", {{"back", 25}}},
        {"back", {{"front", 25}}},
        {"floor", {{"ceil", 25}}},
        {"ceil", {{"floor", 25}}},
        {"abs", {{"fabs", 30}}},
        {"break", {{"continue", 25, true}}},
        {"continue", {{"break", 25, true}}},
        {"if", {{"while", 62}}},
        {"while", {{"if", 62}}}};
    static const std::vector<Alternative> none;
    const auto found = table.find(token);
    return found == table.end() ? none : found->second;
}

void editOperators(EditList& edits) {
    const Tokens& tokens = edits.tokens;
    for (const std::size_t at : edits.ownCode()) {
        const std::string& text = tokens[at];
        const Statement* statement = edits.outline.statementAt({at, at + 1});
        const bool isUnary = !endsOperand(tokens, at - 1) || edits.outline.declaresAt(at - 1);
        if (statement != nullptr) storeResult(edits, at, *statement);
        if (text == "++" || text == "--") editStep(edits, at);
        if (text == "=") {
            editAssignment(edits, at, statement);
        } else if (isOneOf(text, {"<<", ">>"})) {
            // Only here is it likely to be a shift, and not a stream operator.
            if (tokens[at - 2] == "(" || tokens[at - 2] == "=") {
                const char* other = text == "<<" ? ">>" : "<<";
                edits.replace(at, other, inPlaceOf(text, other), 45);
            }
        } else if (text == "^" && tokens[at + 1] == "2") {
            const char* slip = "`^` is taken for a power";
            const Span base{tokens[at - 1] == ")" ? tokens.partnerOf(at - 1) : at - 1, at};
            Edit& edit = edits.replace({at, at + 2}, "* " + tokens.textOf(base), slip, 5);
            edit.kin = slip;
            edit.mayMendErrors = true;
        } else if (isUnary && isOneOf(text, {"!", "-"})) {
            edits.replace(at, "", format("a stray `{}`", text), 24);
        } else if (isUnary && text == "*" && isOneOf(tokens[at - 1], {"(", ","}) &&
                   tokens.isName(at + 1) && isOneOf(tokens[at + 2], {")", ","}) &&
                   !edits.outline.declaresAt(at + 1)) {
            Edit& edit = edits.replace(at, "", "a stray `*`", 30);
            edit.kin = edit.slip + "\n";
            edit.mayMendErrors = true;
        } else if (isOneOf(text, {"if", "while"}) && statement != nullptr &&
                   (statement->children.size() > 1 || statement->span.first != at)) {
            // With an `else` or a `do` the other word is a syntax error, for which the compiler
            // would blame every edit after it too.
        } else if (!(isUnary && isOneOf(text, {"*", "&"})) &&
                   (!tokens.isName(at) || isOneOf(tokens[at + 1], {"(", "<"}))) {
            // Markers such as EOF and NULL have no order, so an edit that compared with one by `<`
            // or `>` could pass only by luck.
            const bool meetsMarker =
                isOneOf(text, {"==", "!="}) &&
                isOneOf(tokens[at + 1], {R"('\0')", R"('\n')", "EOF", "NULL", "nullptr", "null"});
            for (const Alternative& other : alternativesTo(text)) {
                if (meetsMarker && !isOneOf(other.text, {"==", "!="})) continue;
                edits.replace(at, other.text, inPlaceOf(text, other.text), other.rarity)
                    .changesFlow = isOneOf(text, {"break", "continue", "if", "while", "true"});
            }
        }
    }
    for (const Statement* statement : edits.ownStatements()) {
        if (!statement->condition.empty()) editCondition(edits, *statement);
    }
}

void editConstants(EditList& edits) {
    static const std::map<std::string, Strings> limits = {
        {"INT_MIN", {"INT_MAX", "LLONG_MIN"}}, {"INT_MAX", {"INT_MIN", "LLONG_MAX"}},
        {"LLONG_MIN", {"LLONG_MAX"}},          {"LLONG_MAX", {"LLONG_MIN"}},
        {"MIN_VALUE", {"MAX_VALUE"}},          {"MAX_VALUE", {"MIN_VALUE"}}};
    const Tokens& tokens = edits.tokens;
    const std::vector<std::size_t> code = edits.ownCode();
    for (const std::size_t at : code) {
        const std::string& text = tokens[at];
        const Variable* sized = edits.outline.variableAt(tokens[at - 2], at);
        if (sized != nullptr && sized->name == at - 2 && tokens[at - 1] == "[") continue;
        const std::size_t before = edits.all.size();
        if (const auto value =
                isDigits(text) && text.size() < 10 ? parseInteger(text) : std::nullopt)
            editInteger(edits, at, *value);
        // An exit status seldom counts, and has nothing to do with the same number elsewhere.
        const Routine* routine = edits.outline.routineAt(at);
        if (tokens[at - 1] == "return" && routine != nullptr && tokens[routine->name] == "main") {
            for (std::size_t own = before; own < edits.all.size(); ++own) {
                edits.all[own].kin += "\nstatus";
                edits.all[own].rarity += 25;
            }
        }
        if (text.starts_with("3.14")) {
            for (const char* pi : {"3.14", "3.14159265358979"})
                edits.replace(at, pi, "a constant is wrong", 45);
        }
        for (const std::string& other : limits.contains(text) ? limits.at(text) : Strings())
            edits.replace(at, other, inPlaceOf(text, other), 22);
    }
    editExtremes(edits);
}

void editOperands(EditList& edits) {
    const Tokens& tokens = edits.tokens;
    for (const std::size_t at : edits.ownCode()) {
        const std::string& text = tokens[at];
        const bool startsOperand =
            isComparison(text) || isOneOf(text, {"[", "(", ",", "=", "+=", "return", "<<"});
        if (!startsOperand) continue;
        const Span operand = operandFrom(tokens, at + 1);
        addBrackets(edits, operand);
        reverseDifference(edits, operand);
        dropLastTerm(edits, operand);
        if (text == "(" && tokens.isName(at - 1)) editArguments(edits, at);
        if (text != "(" && text != ",")
            offerSteps(edits, operand, isComparison(text) ? 30 : text == "[" ? 38 : 40);
        if (const std::size_t second = tokens.after(at); text == "[" && tokens[second] == "[") {
            const Span other{second + 1, tokens.partnerOf(second)};
            if (!operand.empty() && !other.empty())
                edits.exchange({at + 1, second - 1}, other, "two subscripts are swapped", 36);
        }
    }
}

}  // namespace assay::edits
