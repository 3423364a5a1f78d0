// Slips in declarations: a type too narrow, no first value, or a head unlike the template's.

#include <algorithm>

#include "source/edit_list.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

constexpr const char* narrowSlip = "a type is too narrow";

void widen(EditList& edits, Span span, int rarity) {
    const Tokens& tokens = edits.tokens;
    for (const auto& [narrow, wide] : edits.context.dialect.widerTypes) {
        const auto change = [&, narrow = narrow, wide = wide](std::size_t at) {
            return tokens[at] == narrow && tokens[at - 1] != "long" ? wide : "";
        };
        if (Edit* edit = edits.replaceEach(span, change, 1, narrowSlip, rarity)) {
            edit->mayMendErrors = true;
            edit->kin = format("{}\n{}", narrowSlip, wide);
            rarity += 18;
        }
    }
}

bool isSetAtOnce(const Tokens& tokens, const Variable& variable) {
    for (std::size_t at = variable.name + 1; at < variable.scope.end; ++at) {
        if (tokens[at] != tokens[variable.name]) continue;
        const bool isRead = isOneOf(tokens[at - 1], {"&", ">>"});
        const Span value{at + 2, tokens.find({at + 2, variable.scope.end}, {";"})};
        return isRead ||
               (tokens[at + 1] == "=" && tokens.find(value, {tokens[variable.name]}) == value.end);
    }
    return true;
}

// Whether its first use, which gives it a value, comes whatever the input.
bool isAlwaysSet(const Outline& outline, const Variable& variable) {
    const Tokens& tokens = outline.tokens;
    std::size_t at = variable.name + 1;
    while (at < variable.scope.end && tokens[at] != tokens[variable.name]) ++at;
    const Statement* own = outline.statementAt(variable.declarator);
    const Statement* first = outline.statementAt({at, at + 1});
    return at == variable.scope.end || own == nullptr || first == nullptr ||
           (isSetAtOnce(tokens, variable) &&
            (first->parent == own->parent || first->kind == Statement::Kind::Loop));
}

// As in `int sum = sum + x;` inside a loop.
void dropSecondDeclaration(EditList& edits, const Variable& variable) {
    const Tokens& tokens = edits.tokens;
    if (variable.place != Variable::Place::Local || variable.initial.empty() ||
        variable.name != variable.type.end || tokens[variable.declarator.end] != ";")
        return;
    const auto isHidden = [&](const Variable& outer) {
        return outer.name < variable.name && tokens[outer.name] == tokens[variable.name] &&
               outer.scope.holds(variable.declarator);
    };
    if (std::ranges::none_of(edits.outline.variables, isHidden)) return;
    Edit& edit = edits.replace({variable.type.first, variable.name + 1}, tokens[variable.name],
                               "a variable is declared again", 22);
    edit.kin = edit.slip + "\n";
    edit.mayMendErrors = true;
}

void giveFirstValue(EditList& edits, const Variable& variable) {
    const Tokens& tokens = edits.tokens;
    const Span declarator = variable.declarator;
    if (variable.place != Variable::Place::Local ||
        tokens.find(declarator, {"=", "(", "{", ":"}) < declarator.end)
        return;
    const bool isArray = tokens[declarator.end - 1] == "]";
    if (!isArray && isAlwaysSet(edits.outline, variable)) return;
    // C lets no array have a first value if its size is a variable.
    const Span size{variable.name + 2, tokens.partnerOf(variable.name + 1)};
    for (std::size_t at = variable.name + 1; isArray && at < declarator.end; ++at) {
        const Variable* length = edits.outline.variableAt(tokens[at], at);
        if (length == nullptr || length->isConstant) continue;
        const Statement* statement = edits.outline.statementAt(declarator);
        if (variable.dimensions == 1 && statement != nullptr && statement->isInBlock() &&
            statement->kind == Statement::Kind::Declaration) {
            edits.append(statement->span,
                         format(" for (int at = 0; at < {}; at++) {}[at] = 0;", tokens.textOf(size),
                                tokens[variable.name]),
                         "a variable has no first value", 30);
        }
        return;
    }
    const Strings values = isArray              ? Strings{"{0}"}
                           : !variable.isNumber ? Strings()
                           : tokens[variable.type.end - 1].starts_with("bool")
                               ? Strings{"false", "true"}
                               : Strings{"0", "1"};
    int rarity = isArray ? 30 : isSetAtOnce(tokens, variable) ? 48 : 7;
    for (const std::string& value : values) {
        Edit& edit =
            edits.append(declarator, " = " + value, "a variable has no first value", rarity);
        edit.mayMendErrors = true;
        edit.kin = format("{}\n{}", edit.slip, rarity);
        rarity += 12;
    }
}

void enlarge(EditList& edits, const Variable& variable) {
    const Tokens& tokens = edits.tokens;
    const Span size{variable.name + 2, tokens.partnerOf(variable.name + 1)};
    if (tokens[variable.name + 1] != "[" || size.empty() ||
        variable.place == Variable::Place::Parameter)
        return;
    const auto larger = [&](std::size_t at) {
        if (tokens[at - 1] != "[") return std::string();
        if (tokens.isName(at) && edits.outline.variableAt(tokens[at], at) == nullptr)
            return "10 * " + tokens[at];
        return isDigits(tokens[at]) && tokens[at].size() < 5 ? tokens[at] + "0" : "";
    };
    if (Edit* edit =
            edits.replaceEach({variable.name, tokens.find(variable.declarator, {"="})}, larger, 1,
                              "an array is too small", edits.context.overruns ? 24 : 58))
        edit->kin = edit->slip + "\n";
}

// One size for several dimensions, as in `new long[n][n]`, is one slip.
void addBorder(EditList& edits, const Variable& variable) {
    const Tokens& tokens = edits.tokens;
    if (variable.place == Variable::Place::Parameter) return;
    const auto larger = [&](std::size_t at) {
        const bool isSize = tokens.isName(at) && isOneOf(tokens[at - 1], {"[", "("}) &&
                            isOneOf(tokens[at + 1], {"]", ",", ")"});
        return isSize ? tokens[at] + " + 1" : "";
    };
    if (!variable.isNumber || variable.dimensions > 0)
        edits.replaceEach(variable.declarator, larger, 2, "an array is too small", 24);
}

bool isChanged(const Tokens& tokens, const Variable& variable) {
    for (std::size_t at = variable.scope.first; at < variable.scope.end; ++at) {
        if (tokens[at] == tokens[variable.name] && isOneOf(tokens[at + 1], {"=", "+=", "++", "--"}))
            return true;
    }
    return false;
}

// A result in a narrow type overflows before it is stored in a wide one.
void addCasts(EditList& edits) {
    const Tokens& tokens = edits.tokens;
    for (const std::size_t at : edits.ownCode()) {
        if (tokens[at - 1] == "/" && tokens.isName(at) && isOneOf(tokens[at - 2], {")", "]"}))
            edits.prepend({at, at + 1}, "(double) ", "a division drops its fraction", 40);
        if (!isOneOf(tokens[at + 1], {"*", "/"}) ||
            !isOneOf(tokens[at - 1], {"=", "+=", "(", ",", "return", "+", "-"}))
            continue;
        const Variable* variable = edits.outline.variableAt(tokens[at], at);
        if (variable == nullptr || tokens[variable->type.end - 1] != "int") continue;
        if (tokens[at + 1] == "/") {
            edits.prepend({at, at + 1}, "(double) ", "a division drops its fraction", 36);
        } else {
            edits.prepend({at, at + 1}, format("({}) ", edits.context.dialect.widerTypes[0].second),
                          narrowSlip, 50);
        }
    }
}

std::size_t distanceOfNames(const std::string& one, const std::string& other) {
    return editDistance(lowerCase(one.substr(0, 60)), lowerCase(other.substr(0, 60)));
}

std::vector<Span> parametersOf(const Routine& routine, const Tokens& tokens) {
    if (tokens.wordsOf(routine.parameters) == "void") return {};
    return tokens.split(routine.parameters, {","});
}

std::string nameOfParameter(const Outline& outline, Span parameter) {
    for (const Variable& variable : outline.variables) {
        if (parameter.holds({variable.name, variable.name + 1}))
            return outline.tokens[variable.name];
    }
    return "";
}

// The template's head, with the student's names for the parameters.
std::string headLike(const Routine& wanted, const Routine& own, const EditList& edits) {
    const Tokens& given = edits.stub.tokens;
    const std::vector<Span> theirs = parametersOf(wanted, given);
    const std::vector<Span> ours = parametersOf(own, edits.tokens);
    Strings parameters;
    for (std::size_t at = 0; at < theirs.size(); ++at) {
        const std::string old = nameOfParameter(edits.stub, theirs[at]);
        const std::string name = nameOfParameter(edits.outline, ours[at]);
        std::string text = given.textOf(theirs[at]);
        parameters.push_back(old.empty() ? trim(format("{} {}", text, name))
                                         : text.replace(text.rfind(old), old.size(), name));
    }
    const std::string tail = given.textOf({wanted.parameters.end + 1, wanted.head.end});
    return trim(format("{}({}) {}", given.textOf({wanted.head.first, wanted.name + 1}),
                       join(parameters, ", "), tail));
}

void rename(EditList& edits, const std::string& own, const std::string& wanted) {
    const Tokens& tokens = edits.tokens;
    Edit* edit = edits.replaceEach(
        {0, tokens.size()}, [&](std::size_t at) { return tokens[at] == own ? wanted : ""; }, 1,
        "a name differs from the template's", 1);
    if (edit == nullptr) return;
    edit->region = {};
    edit->mendsInterface = true;
}

Strings classesOf(const Tokens& tokens) {
    Strings names;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at - 1] == "class" && tokens.isName(at)) names.push_back(tokens[at]);
    }
    return names;
}

Strings routinesOf(const Outline& outline) {
    Strings names;
    for (const Routine& routine : outline.routines) names.push_back(outline.tokens[routine.name]);
    return names;
}

// A name that the template has and the answer lacks, for the nearest that only the answer has.
void renameNearest(EditList& edits, Strings own, const Strings& given) {
    const Strings all = own;
    std::erase_if(own, [&](const std::string& name) { return has(given, name) || name == "main"; });
    for (const std::string& wanted : given) {
        if (has(all, wanted) || own.empty() || wanted == "main") continue;
        rename(edits,
               *std::ranges::min_element(
                   own, {}, [&](const std::string& name) { return distanceOfNames(name, wanted); }),
               wanted);
    }
}

}  // namespace

void editDeclarations(EditList& edits) {
    const Tokens& tokens = edits.tokens;
    for (const Variable& variable : edits.outline.variables) {
        if (!edits.isOwn(variable.name)) continue;
        giveFirstValue(edits, variable);
        dropSecondDeclaration(edits, variable);
        enlarge(edits, variable);
        addBorder(edits, variable);
        const Statement* statement = edits.outline.statementAt(variable.declarator);
        const bool isParameter = variable.place == Variable::Place::Parameter;
        if (statement == nullptr || statement->kind != Statement::Kind::Loop)
            widen(edits, {variable.type.first, variable.declarator.end}, isParameter ? 70 : 37);
        if (isParameter && edits.context.dialect.hasReferences && variable.declarator.size() == 1 &&
            (!variable.isNumber || isChanged(tokens, variable))) {
            const char* slip = "a parameter is copied, for want of `&`";
            edits.append(variable.type, "&", slip, variable.isNumber ? 45 : 19);
            if (!variable.isNumber && !variable.isConstant)
                edits.replace(variable.type, format("const {}&", tokens.textOf(variable.type)),
                              slip, 20);
        }
    }
    for (const Routine& routine : edits.outline.routines) {
        if (edits.isOwn(routine.name) && tokens[routine.name] != "main")
            widen(edits, {routine.head.first, routine.name}, 49);
    }
    addCasts(edits);
}

void editSignatures(EditList& edits) {
    const Tokens &tokens = edits.tokens, &given = edits.stub.tokens;
    renameNearest(edits, classesOf(tokens), classesOf(given));
    renameNearest(edits, routinesOf(edits.outline), routinesOf(edits.stub));
    for (const Routine& wanted : edits.stub.routines) {
        for (const Routine& own : edits.outline.routines) {
            if (tokens[own.name] != given[wanted.name] || tokens[own.name] == "main" ||
                parametersOf(own, tokens).size() != parametersOf(wanted, given).size())
                continue;
            const std::string head = headLike(wanted, own, edits);
            const Tokens changed(head);
            if (changed.wordsOf({0, changed.size()}) == tokens.wordsOf(own.head)) continue;
            edits.replace(own.head, head, "a signature differs from the template's", 2)
                .mendsInterface = true;
        }
    }
}

}  // namespace assay::edits
