#include "source/probes.hpp"

#include <algorithm>
#include <set>

#include "source/outline.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

bool doesWork(const Statement& statement, const Tokens& tokens) {
    using Kind = Statement::Kind;
    const Span span = statement.span;
    if (statement.kind == Kind::Declaration) {
        return tokens.find(span, {"=", "(", "{"}) < span.end &&
               !isOneOf(tokens[span.first], {"using", "typedef", "struct", "class", "enum"});
    }
    return statement.kind != Kind::Block && statement.kind != Kind::Label &&
           tokens[span.first] != ";";
}

// Java wants a loop straight after its label, one expression after an arrow, and a constructor's
// call of another first. The outline takes the rest of an `if constexpr` for a statement.
bool mayBePreceded(const Statement& statement, const Outline& outline) {
    const Tokens& tokens = outline.tokens;
    const std::size_t first = statement.span.first;
    const Statement* before = outline.statementAt({first - 1, first});
    const bool isLabelled = before != nullptr && before->kind == Statement::Kind::Label &&
                            !isOneOf(tokens[before->span.first], {"case", "default"});
    return !(isLabelled && statement.kind != Statement::Kind::Simple) &&
           tokens[first - 1] != "->" && !isOneOf(tokens[first], {"else", "constexpr"}) &&
           !(isOneOf(tokens[first], {"this", "super"}) && tokens[first + 1] == "(");
}

bool isDemo(const Routine& routine, const Tokens& tokens) {
    if (tokens[routine.name] != "main") return false;
    for (std::size_t at = routine.body->span.first; at < routine.body->span.end; ++at) {
        if (isOneOf(tokens[at], {"cin", "stdin", "scanf", "getchar", "argv", "args", "Scanner"}))
            return false;
    }
    return true;
}

std::string textOfRoutine(const Routine& routine, const Tokens& tokens) {
    return tokens.wordsOf({routine.head.first, routine.body->span.end});
}

}  // namespace

std::vector<Probe> probesOf(const std::string& source, const std::string& stub) {
    const Outline own(source), given(stub);
    const Tokens& tokens = own.tokens;
    std::set<std::string> known;
    for (const Routine& routine : given.routines)
        known.insert(textOfRoutine(routine, given.tokens));
    std::set<const Routine*> written;
    for (const Routine& routine : own.routines) {
        if (!known.contains(textOfRoutine(routine, tokens)) &&
            tokens.find(routine.head, {"constexpr", "consteval"}) == routine.head.end)
            written.insert(&routine);
    }
    std::vector<Probe> probes;
    for (const Statement& statement : own.statements) {
        const std::size_t first = statement.span.first;
        const Routine* routine = own.routineAt(first);
        if (written.contains(routine) && doesWork(statement, tokens) &&
            mayBePreceded(statement, own)) {
            probes.push_back({tokens.beginOf(first), tokens.lineOf(first), statement.isInBlock(),
                              isDemo(*routine, tokens)});
        }
    }
    std::ranges::sort(probes, {}, &Probe::position);
    return probes;
}

std::string withProbes(const std::string& source, const std::map<int, Probe>& sites,
                       const Dialect& dialect, std::size_t file) {
    if (sites.empty()) return source;
    const std::string chooser = replaceAll(dialect.chooser, "@", std::to_string(file));
    const std::string declaration =
        replaceAll(dialect.chooserDeclaration, "@", std::to_string(file));
    std::map<std::size_t, std::string> insertions;
    for (const auto& [site, probe] : sites) {
        // The second form adds no statement, and so needs no braces around the one that follows.
        insertions[probe.position] = probe.isInBlock ? format("{}({}); ", chooser, site)
                                                     : format("if ({}({}) != 0) {{ {} }} else ",
                                                              chooser, site, dialect.deadEnd);
    }
    if (dialect.declaresBeforeUse) {
        // After the includes, which may be precompiled only if they come first. But the first code
        // may be under a condition that the rest is not.
        const std::size_t code = Tokens(source).beginOf(0);
        const bool isConditional = contains(std::string_view(source).substr(0, code), "#if");
        insertions[isConditional ? 0 : code] = declaration + (isConditional ? "\n#line 1\n" : "");
    } else {
        insertions[source.size()] = declaration;
    }
    std::string text;
    std::size_t copied = 0;
    for (const auto& [position, inserted] : insertions) {
        text += source.substr(copied, position - copied) + inserted;
        copied = position;
    }
    return text + source.substr(copied);
}

}  // namespace assay::edits
