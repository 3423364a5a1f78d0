#include "source/value_flow.hpp"

#include <utility>

#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {

void Origin::add(const Origin& other) {
    student = student || other.student;
    referenceCalls.insert(other.referenceCalls.begin(), other.referenceCalls.end());
}

bool Vocabulary::isAssertion(const std::string& name) const {
    static const Pattern usual(
        R"((?:EXPECT|ASSERT)_\w+|RC_ASSERT\w*|expect(?:Equal|Throws|SameWhenCalledAgain)?)");
    return usual.fullMatch(name) || assertions.contains(name);
}

ValueFlow::ValueFlow(const Definition& code, const Vocabulary& words, Parameters parameters)
    : code_(code), words_(words) {
    const std::size_t endOfParameters = code.closing(code.afterName);
    for (std::size_t at = code.afterName; at < code.tokens.size(); ++at) {
        if (!isDeclaredAt(at)) continue;
        Variable& variable = variables_[code.at(at)];
        variable.declaredAt = at;
        const bool isParameter = at < endOfParameters || code.kind != Definition::Kind::Function;
        variable.changes[at].origin.student =
            isParameter && parameters == Parameters::MayBeStudents;
    }
    // A loop can carry a value back to an earlier statement.
    for (int pass = 0; pass < 3; ++pass) {
        followAssignments();
        followSideEffects();
    }
}

// Whether only a type stands between the start of the statement and this name.
bool ValueFlow::startsDeclaration(std::size_t position) const {
    while (position-- > 0 && !isOneOf(code_.at(position), {";", "{", "}"})) {
        if (isOneOf(code_.at(position), {"(", ")", "=", "return"})) return false;
    }
    return true;
}

bool ValueFlow::isDeclaredAt(std::size_t position) const {
    if (position == 0 || !code_.tokens[position].isName()) return false;
    // A name in `auto [a, b]` or `int a = 1, b = 2`.
    std::size_t first = position;
    while (code_.at(first - 1) == "," && first > 2 && code_.tokens[first - 2].isName()) first -= 2;
    if (code_.at(first - 1) == "[" && isOneOf(code_.at(first - 2), {"auto", "&", "&&"}))
        return true;
    const Token& before = code_.tokens[position - 1];
    const std::string& after = code_.at(position + 1);
    if (before.text == "," && after == "=") return true;
    if (!before.isName() && after == "(" && !startsDeclaration(position)) return false;
    const bool followsType =
        (before.isName() && !isOneOf(before.text, {"return", "else", "throw", "new"})) ||
        isOneOf(before.text, {">", ">>", "&", "*", "&&"});
    return followsType && isOneOf(after, {"=", "(", "{", ";", ",", ")", ":", "["});
}

bool ValueFlow::isStudentsAt(std::size_t position) const {
    return code_.at(position - 1) == "::" && code_.at(position - 2) == "student";
}

bool ValueFlow::isReferenceAt(std::size_t position) const {
    const std::string& before = code_.at(position - 1);
    const bool qualified =
        before == "::" && code_.tokens[position - 2].isName() && code_.at(position - 2) != "return";
    return words_.ofReference.contains(code_.at(position)) && !qualified && before != "." &&
           before != "->" && (before == "::" || !variables_.contains(code_.at(position)));
}

std::size_t ValueFlow::endOfStatement(std::size_t position) const {
    for (; position < code_.tokens.size(); ++position) {
        if (isOneOf(code_.at(position), {";", ")", "]", "}"})) break;
        position = code_.closing(position);
    }
    return position;
}

std::string ValueFlow::callAt(std::size_t position) const {
    std::string text = code_.at(position);
    const std::size_t last = code_.at(position + 1) == "(" ? code_.closing(position + 1) : position;
    while (++position <= last) text += code_.at(position);
    return text;
}

Origin ValueFlow::valueAt(const Variable& variable, std::size_t position) const {
    if (const auto here = variable.changes.find(position);
        here != variable.changes.end() && here->second.replaces)
        return here->second.origin;
    // Back to the nearest replacement that is sure to have run.
    std::size_t first = position;
    bool mayRepeat = false;
    for (int depth = 0, least = 0; first > 0;) {
        const std::string& token = code_.at(--first);
        depth += token == "}" ? 1 : token == "{" ? -1 : 0;
        least = std::min(least, depth);
        mayRepeat = mayRepeat || isOneOf(token, {"for", "while", "do", "["});
        const auto change = variable.changes.find(first);
        if (change != variable.changes.end() && change->second.replaces && depth == least &&
            endOfStatement(first) < position)
            break;
    }
    Origin origin;
    for (const auto& [at, change] : variable.changes) {
        if (at >= first && (at <= position || mayRepeat)) origin.add(change.origin);
    }
    return origin;
}

std::set<std::string> ValueFlow::wholeResultsIn(std::size_t first, std::size_t end) const {
    std::set<std::string> calls;
    for (std::size_t at = first; at < end; ++at) {
        const std::size_t last = code_.at(at + 1) == "(" ? code_.closing(at + 1) : at;
        if (isOneOf(code_.at(at - 1), {"(", ",", "==", "::"}) &&
            isOneOf(code_.at(last + 1), {")", ",", "=="}))
            calls.merge(originOf(at, at + 1).referenceCalls);
    }
    return calls;
}

Origin ValueFlow::originOf(std::size_t first, std::size_t end) const {
    Origin origin;
    for (std::size_t at = first; at < std::min(end, code_.tokens.size()); ++at) {
        const auto variable = variables_.find(code_.at(at));
        if (isReferenceAt(at)) {
            origin.referenceCalls.insert(callAt(at));
        } else if (variable != variables_.end() && !isStudentsAt(at)) {
            origin.add(valueAt(variable->second, at));
        } else if (isStudentsAt(at) || words_.ofStudent.contains(code_.at(at))) {
            origin.student = true;
        }
    }
    return origin;
}

void ValueFlow::followAssignments() {
    for (std::size_t at = code_.afterName; at < code_.tokens.size(); ++at) {
        const auto variable = variables_.find(code_.at(at));
        if (variable != variables_.end()) {
            std::size_t after = at + 1;
            while (isDeclaredAt(at) && code_.at(after) == "," && code_.at(after + 2) != "=" &&
                   isDeclaredAt(after + 1))
                after += 2;
            if (isDeclaredAt(at) && code_.at(after) == "]") ++after;
            if (code_.at(after) == "=" ||
                (isDeclaredAt(at) && isOneOf(code_.at(after), {"(", "{", ":"}))) {
                const Origin origin = originOf(after, endOfStatement(after));
                Change& change = variable->second.changes[at];
                change.origin.add(origin);
                change.replaces = isDeclaredAt(at) || isOneOf(code_.at(at - 1), {";", "{", "}"});
            }
        }
        if (!words_.changeArguments.contains(code_.at(at)) || code_.at(at + 1) != "(") continue;
        const Origin call = originOf(at, at + 1);
        for (std::size_t argument = at + 2; argument < code_.closing(at + 1); ++argument) {
            const auto changed = variables_.find(code_.at(argument));
            if (changed != variables_.end()) changed->second.changes[argument].origin.add(call);
        }
    }
}

void ValueFlow::markAsStudents(std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < std::min(end, code_.tokens.size()); ++at) {
        const std::string& name = code_.at(at);
        // A bound function or an assertion only reads its arguments.
        if ((words_.bound.contains(name) || words_.isAssertion(name)) && code_.at(at + 1) == "(" &&
            (isStudentsAt(at) || !variables_.contains(name))) {
            at = code_.closing(at + 1);
            continue;
        }
        const auto variable = variables_.find(name);
        if (variable == variables_.end() ||
            std::exchange(variable->second.changes[at].origin.student, true))
            continue;
        // A lambda that is called with the student's values.
        const std::size_t declared = variable->second.declaredAt;
        if (code_.at(at + 1) == "(" && code_.at(declared + 2) == "[")
            markAsStudents(declared + 2, endOfStatement(declared + 2));
    }
}

// Whatever a statement names beside a student's value may take it in, as with push_back, and so may
// whatever is named in a block that such a value controls.
void ValueFlow::followSideEffects() {
    for (std::size_t first = code_.afterName, at = first; at < code_.tokens.size(); ++at) {
        if (words_.isAssertion(code_.at(at)) && code_.at(at + 1) == "(") first = at + 1;
        const bool opensBlock =
            code_.at(at) == "{" && isOneOf(code_.at(at - 1), {")", "]", "else"});
        if (code_.at(at) != ";" && !opensBlock) continue;
        const bool isAssertion = words_.isAssertion(code_.at(first - 1));
        const bool isHead = first == code_.afterName && opensBlock;
        if (!isAssertion && !isHead && originOf(first, at).student)
            markAsStudents(first, opensBlock ? code_.closing(at) : at);
        first = at + 1;
    }
}

}  // namespace assay
