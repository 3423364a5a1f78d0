#include "source/outline.hpp"

#include <algorithm>
#include <utility>

#include "source/definition_reader.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

constexpr std::size_t mostTokens = 30'000;
constexpr int deepestNesting = 150;

struct TooDeep {};

}  // namespace

const Statement* Statement::next() const {
    if (!isInBlock()) return nullptr;
    const auto found = std::ranges::find(parent->children, this) + 1;
    return found == parent->children.end() ? nullptr : *found;
}

Outline::Outline(std::string source) : tokens(std::move(source)), owners_(tokens.size()) {
    if (!tokens.isBalanced() || tokens.size() > mostTokens) return;
    try {
        readMembers();
    } catch (const TooDeep&) {
        routines.clear();
        variables.clear();
        statements.clear();
    }
    for (const Statement& statement : statements) {
        for (std::size_t at = statement.span.first; at < statement.span.end; ++at)
            owners_[at] = &statement;
    }
}

void Outline::readMembers() {
    const std::vector<Definition> definitions = readDefinitions(tokens.all(), "");
    for (const Definition* one : withMembers(definitions)) {
        const std::size_t first =
            std::ranges::lower_bound(tokens.all(), one->tokens[0].position, {}, &Token::position) -
            tokens.all().begin();
        if (one->body == 0) {
            readVariables({first, first + one->tokens.size() - 1}, Variable::Place::Global,
                          {0, tokens.size()});
        } else if (one->kind != Definition::Kind::Type) {
            readRoutine({first, first + one->body}, first + one->afterName);
        }
    }
}

void Outline::readRoutine(Span head, std::size_t opening) {
    Routine routine{head, opening - 1, {opening + 1, tokens.partnerOf(opening)}};
    const Span body{head.end, tokens.after(head.end)};
    for (const Span parameter : tokens.split(routine.parameters, {","}))
        readVariables(parameter, Variable::Place::Parameter, body);
    std::size_t name = routine.name;
    while (name > head.first + 1 && tokens[name - 1] == "::") name -= 2;
    routine.givesValue = name > head.first && !isQualifier(tokens[name - 1]) &&
                         !isOneOf(tokens[name - 1], {"void", "~"});
    routine.body = &readStatement(body, nullptr, 0);
    routines.push_back(routine);
}

Statement& Outline::readStatement(Span within, Statement* parent, int depth) {
    using Kind = Statement::Kind;
    if (depth > deepestNesting) throw TooDeep();
    Statement& statement = statements.emplace_back();
    statement.parent = parent;
    if (parent != nullptr) parent->children.push_back(&statement);
    const std::size_t first = statement.span.first = within.first;
    std::size_t& end = statement.span.end;
    if (tokens[first] == "{") {
        statement.kind = Kind::Block;
        end = tokens.after(first);
        for (std::size_t at = first + 1; at < end - 1;)
            at = readStatement({at, end - 1}, &statement, depth + 1).span.end;
    } else if (isOneOf(tokens[first], {"if", "for", "while", "do", "switch", "try"})) {
        readControl(statement, within, depth);
    } else if (isOneOf(tokens[first], {"case", "default"}) || tokens[first + 1] == ":") {
        statement.kind = Kind::Label;
        end = tokens.find(within, {":", "->"}) + 1;
    } else {
        end = tokens.find(within, {";"}) + 1;
        if (readVariables({first, end - 1}, Variable::Place::Local, within) ||
            isOneOf(tokens[first],
                    {"using", "typedef", "struct", "class", "enum", "auto", "const"}))
            statement.kind = Kind::Declaration;
    }
    end = std::clamp(end, first + 1, std::max(within.end, first + 1));
    return statement;
}

void Outline::readControl(Statement& statement, Span within, int depth) {
    using Kind = Statement::Kind;
    const std::string& word = tokens[within.first];
    statement.kind = word == "if"       ? Kind::If
                     : word == "switch" ? Kind::Switch
                     : word == "try"    ? Kind::Try
                                        : Kind::Loop;
    std::size_t& end = statement.span.end = within.first + 1;
    Span head;
    const auto readHead = [&] {
        if (tokens[end] != "(") return;
        head = {end + 1, tokens.partnerOf(end)};
        end = head.end + 1;
    };
    const auto readBody = [&] {
        if (end < within.end)
            end = readStatement({end, within.end}, &statement, depth + 1).span.end;
    };
    if (word != "do") readHead();
    readBody();
    if (word == "do") {
        ++end;
        readHead();
        ++end;
    } else if (word == "if" && tokens[end] == "else") {
        ++end;
        readBody();
    }
    while (word == "try" && isOneOf(tokens[end], {"catch", "finally"})) {
        ++end;
        readHead();
        readBody();
    }
    const std::vector<Span> parts = tokens.split(head, {";"});
    if (parts.empty() || word == "try") return;
    const bool declares = readVariables(parts[0], Variable::Place::Local, {head.first, end});
    if (parts.size() == 3) {
        statement.condition = parts[1];
    } else if (!declares && word != "for" && word != "switch") {
        statement.condition = parts.back();
    }
}

std::size_t Outline::endOfType(std::size_t first) const {
    bool hasBase = false;
    std::size_t at = first;
    for (;; ++at) {
        if (isQualifier(tokens[at])) continue;
        if (!isBuiltInType(tokens[at]) && (hasBase || !tokens.isName(at))) break;
        hasBase = true;
        for (;;) {
            if (tokens.isTypeArgument(at + 1)) at = tokens.after(at + 1) - 1;
            if (!isOneOf(tokens[at + 1], {"::", "."})) break;
            at += 2;
        }
    }
    while (tokens[at] == "[" && tokens[at + 1] == "]") at += 2;
    return hasBase ? at : first;
}

bool Outline::readVariables(Span declaration, Variable::Place place, Span scope) {
    const Span type{declaration.first, endOfType(declaration.first)};
    if (type.empty() || type.end >= declaration.end) return false;
    const std::size_t before = variables.size();
    for (const Span part : tokens.split({type.end, declaration.end}, {","})) {
        Variable variable{part.first, place, type, part, {}, scope};
        while (isOneOf(tokens[variable.name], {"*", "&", "const"})) ++variable.name;
        const std::string& follower = tokens[variable.name + 1];
        const bool isPrototype = follower == "(" && place == Variable::Place::Global;
        if (!tokens.isName(variable.name) || isPrototype ||
            (variable.name + 1 < part.end && !isOneOf(follower, {"=", "[", "(", "{", ":"})))
            break;
        const std::size_t sign = tokens.find(part, {"=", ":"});
        if (tokens[sign] == "=") variable.initial = {sign + 1, part.end};
        for (const Span piece : {type, Span{part.first, sign}}) {
            for (std::size_t at = piece.first; at < piece.end; ++at) {
                if (at > variable.name && tokens[at] != "[") break;
                variable.dimensions += isOneOf(tokens[at], {"*", "[", "<"}) ? 1 : 0;
                variable.isConstant |= isOneOf(tokens[at], {"const", "constexpr", "final"});
                if (tokens[at] == "[") at = tokens.partnerOf(at);
            }
        }
        const std::string& base = tokens[type.end - 1];
        variable.isNumber = variable.dimensions == 0 &&
                            ((isBuiltInType(base) && base != "auto") || base.ends_with("_t"));
        variables.push_back(variable);
    }
    return variables.size() > before;
}

const Statement* Outline::statementAt(Span span) const {
    const Statement* found = span.first < owners_.size() ? owners_[span.first] : nullptr;
    while (found != nullptr && !found->span.holds(span)) found = found->parent;
    return found;
}

const Routine* Outline::routineAt(std::size_t token) const {
    const auto found = std::ranges::find_if(routines, [&](const Routine& routine) {
        return routine.head.first <= token && token < routine.body->span.end;
    });
    return found == routines.end() ? nullptr : &*found;
}

const Variable* Outline::variableAt(const std::string& name, std::size_t token) const {
    const Variable* found = nullptr;
    for (const Variable& variable : variables) {
        if (variable.scope.holds({token, token + 1}) && tokens[variable.name] == name &&
            (found == nullptr || found->scope.holds(variable.scope)))
            found = &variable;
    }
    return found;
}

bool Outline::declaresAt(std::size_t token) const {
    return std::ranges::any_of(variables, [&](const Variable& variable) {
        return variable.name == token || variable.type.holds({token, token + 1});
    });
}

}  // namespace assay::edits
