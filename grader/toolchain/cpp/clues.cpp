#include "toolchain/cpp/clues.hpp"

#include "source/outline.hpp"
#include "toolchain/cpp/unit_compiler.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay::cpp {
namespace {

constexpr std::size_t mostWarningsShown = 4, mostUnsetNamed = 3, mostSuspects = 5;

const ProjectFile* studentsFile(const Project& project, const Location& place) {
    const ProjectFile* file = findBy(project.files, &ProjectFile::path, place.file);
    return file != nullptr && file->owner == FileOwner::Student && place.line > 0 ? file : nullptr;
}

std::string lineOfCode(const Project& project, const Location& place) {
    const ProjectFile* file = studentsFile(project, place);
    return file != nullptr ? nthLine(lexSource(file->text).code, place.line - 1) : "";
}

// The arrays that are subscripted on the line, and could have that size.
std::vector<const edits::Variable*> arraysOnLine(const edits::Outline& outline, int line,
                                                 const std::string& size) {
    const edits::Tokens& tokens = outline.tokens;
    std::vector<const edits::Variable*> arrays;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens.lineOf(at) != line || tokens[at + 1] != "[" || outline.declaresAt(at)) continue;
        const edits::Variable* array = outline.variableAt(tokens[at], at);
        if (array == nullptr) continue;
        bool fits = false;
        for (std::size_t bound = array->name + 1; tokens[bound] == "[";
             bound = tokens.after(bound)) {
            const bool isNumber = isDigits(tokens[bound + 1]) && tokens[bound + 2] == "]";
            fits = fits || !isNumber || tokens[bound + 1] == size;
        }
        if (fits) addOnce(arrays, array);
    }
    return arrays;
}

// The sanitizer knows the index and the type, and only the source has the name.
void nameOverrunArray(const Project& project, Failure& failure) {
    static const Pattern overrun(R"(^index (-?\d+) out of bounds for type '([^\[]*)\[([\d*]*)\])");
    const Match match = overrun.search(failure.message);
    const ProjectFile* file = studentsFile(project, failure.location);
    if (!match || file == nullptr) return;
    const edits::Outline outline(file->text);
    const edits::Tokens& tokens = outline.tokens;
    Strings names, declarations;
    for (const edits::Variable* array : arraysOnLine(outline, failure.location.line, match[3])) {
        const edits::Span declared{array->name, tokens.find(array->declarator, {"="})};
        names.push_back(format("`{}`", tokens[array->name]));
        declarations.push_back(format("{} on line {}", shorten(tokens.textOf(declared), 40),
                                      tokens.lineOf(array->name)));
    }
    const int size = match.number(3);
    std::string message = format("index {} out of bounds for {}", match[1],
                                 names.empty() ? "an array" : join(names, " or "));
    if (size > 0) message += format(", which has {} (0 to {})", countOf(size, "element"), size - 1);
    if (!names.empty() && (size == 0 || names.size() > 1))
        message += format("; declared as {}", join(declarations, ", and "));
    static const Pattern seeksEnd(
        R"(\[[^\]]*\]\s*(?:!=\s*(?:'  '|0|NULL)|;[^;]*\+\+)|while\s*\(\s*\w+\[[^\]]*\]\s*\))");
    if (contains(match[2], "char") && match[1] == match[3] &&
        seeksEnd.search(lineOfCode(project, failure.location)))
        message += "; the string has no terminator ('\\0') within it";
    failure.message.replace(0, failure.message.find('\'', match[0].size()) + 1,
                            printableLine(message));
}

// The runner knows no name for a block on the heap or an array of variable length.
void nameArraysOfLine(const Project& project, Failure& failure) {
    static const Pattern unnamed("a local array|an array on the heap|a global or static array");
    const Match match = unnamed.search(failure.message);
    const ProjectFile* file = studentsFile(project, failure.location);
    if (!match || file == nullptr) return;
    const edits::Outline outline(file->text);
    const edits::Tokens& tokens = outline.tokens;
    Strings names;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens.lineOf(at) != failure.location.line || outline.declaresAt(at)) continue;
        const bool isMember = isOneOf(tokens[at - 1], {".", "->"});
        const edits::Variable* variable = isMember ? nullptr : outline.variableAt(tokens[at], at);
        if ((tokens.isName(at) && tokens[at + 1] == "[") ||
            (variable != nullptr && variable->dimensions > 0))
            addOnce(names, format("`{}`", printableLine(tokens[at])));
    }
    if (!names.empty() && names.size() <= mostUnsetNamed)
        failure.message.insert(match.position + match[0].size(),
                               format(" ({})", join(names, " or ")));
}

// The runner works an index out as if a whole element had been accessed. Where the line accesses a
// member of one, that index may be wrong, so it is dropped.
void dropIndexOfMember(const Project& project, Failure& failure) {
    static const Pattern index(R"(: index (-?)\d+, and it has \d+ elements?)"),
        member(R"(\]\s*\.|->)");
    const Match match = index.search(failure.message);
    if (match && member.search(lineOfCode(project, failure.location))) {
        failure.message.replace(match.position, match[0].size(),
                                match[1].empty() ? ", past its end" : ", before its start");
    }
}

void rewordArraySize(Failure& failure) {
    static const Pattern size(
        R"(^variable length array bound evaluates to non-positive value (\S+))");
    if (const Match match = size.search(failure.message)) {
        failure.message = format(
            "declared an array of {} elements; its size must be set, and above 0, before this line",
            match[1]);
    }
}

// Grading fills a new variable with 0xfe (with Clang 0xaa), and new heap memory with 0xbe.
bool showsFill(const Failure& failure) {
    static const Pattern fill(
        R"(-1684\d{4}\b|\b42781\d{5}\b|-10947\d{5}\b|-143165\d{4}\b|-7234017\d{10}\b|-470211\d{13}\b|)"
        R"(\\x(?:fe|be|aa)|-1694\d{35}|-1\.694\d*e\+38|-5\.314\d*e\+303|-5314\d{30})");
    return fill.search(failure.actual + "\n" + failure.message) && !fill.search(failure.expected);
}

// Empty unless the warning is of a variable that has no value.
std::string unsetVariableIn(const Diagnostic& warning) {
    static const Pattern unset(
        R"((?:uninitialized value (?:‘|')(.+?)(?:’|')|(?:‘|')(.+?)(?:’|') (?:is|may be) (?:used )?uninitialized))");
    const Match match = unset.search(warning.message);
    if (!match) return "";
    std::string name = match[1] + match[2];
    // For an element, gcc may give its own temporaries, as in `*list_51 + _32`.
    static const Pattern internal(R"(<unknown>|\b_\d+\b|_\d+\(D\)|^\*\w+_\d+ \+)");
    static const Pattern array(R"(^\*?([A-Za-z]\w*?)(?:_\d+)?(?:\(D\)|\[| \+))");
    static const Pattern call(R"(^\w+ ?\()");
    if (call.search(name)) return "";
    if (!internal.search(name)) return name;
    const Match base = array.search(name);
    return base ? base[1] + "[…]" : "";
}

// Arrays first, as it is their elements that the compiler cannot follow.
Strings declaredWithoutValue(const Project& project) {
    Strings arrays, numbers;
    for (const ProjectFile& file : project.files) {
        if (file.owner != FileOwner::Student || file.use != Use::Compiled) continue;
        const edits::Outline outline(file.text);
        const edits::Tokens& tokens = outline.tokens;
        for (const edits::Variable& variable : outline.variables) {
            const edits::Span declarator = variable.declarator;
            const bool isArray = tokens[declarator.end - 1] == "]";
            const bool isAllocated =
                tokens.find(variable.initial, {"malloc"}) < variable.initial.end;
            std::size_t use = variable.name + 1;
            while (use < variable.scope.end && tokens[use] != tokens[variable.name]) ++use;
            const bool isSetFirst = !isArray && !isAllocated && tokens[use + 1] == "=" &&
                                    tokens[use + 2] != tokens[use] && tokens[use - 1] == "(";
            if (variable.place != edits::Variable::Place::Local || use >= variable.scope.end ||
                isSetFirst || tokens[variable.type.first] == "static" ||
                (!isAllocated && tokens.find(declarator, {"=", "(", "{", ":"}) < declarator.end) ||
                (!isArray && !isAllocated &&
                 (!variable.isNumber || isOneOf(tokens[use - 1], {"&", ">>"}))))
                continue;
            (isArray || isAllocated ? arrays : numbers)
                .push_back(format("`{}` ({}:{})", tokens[variable.name], file.path,
                                  tokens.lineOf(variable.name)));
        }
    }
    append(arrays, numbers);
    arrays.resize(std::min(arrays.size(), mostSuspects));
    return arrays;
}

void addUnsetReads(const Project& project, const std::vector<Diagnostic>& warnings,
                   Failure& failure) {
    const bool isCertain = failure.dependsOnUnset || showsFill(failure);
    Strings named;
    for (const Diagnostic& warning : warnings) {
        const std::string name = unsetVariableIn(warning);
        // The analyzer cannot tell which elements a loop has set, so its warning about one counts
        // only if a run has shown an unset value too.
        const bool isGuess = !isCertain && name.find_first_of("[*") != std::string::npos;
        if (name.empty() || isGuess || has(named, name) || named.size() == mostUnsetNamed) continue;
        named.push_back(name);
        failure.clues.push_back(
            {warning.location,
             format("`{}` {} read before it has a value (it is uninitialised)", name,
                    isCertain || contains(warning.message, "is used") ? "is" : "may be")});
    }
    const bool isExplained =
        !named.empty() ||
        std::ranges::any_of(failure.clues,
                            [](const Clue& clue) { return clue.location.line > 0; }) ||
        std::ranges::any_of(warnings, [](const Diagnostic& warning) {
            return contains(warning.message, "return-type]");
        });
    if (!isCertain || isExplained) return;
    std::string message = contains(failure.actual, "\\x")
                              ? "it printed a character that was never set: is a string's "
                                "terminator ('\\0') missing, or in the wrong place?"
                              : "the result depends on a variable or element that was never set.";
    if (const Strings suspects = declaredWithoutValue(project); !suspects.empty())
        message += " These start with no value: " + join(suspects, ", ");
    failure.clues.push_back({{}, printableLine(message)});
}

void addWarnings(std::vector<Diagnostic> warnings, Failure& failure) {
    std::erase_if(warnings, [](const Diagnostic& warning) {
        return contains(warning.message, "uninitialized") ||
               contains(warning.message, "-Wanalyzer");
    });
    // One on the line of the failure first, and those about tidiness last.
    std::ranges::stable_sort(warnings, {}, [&](const Diagnostic& warning) {
        return std::pair(warning.location != failure.location,
                         contains(warning.message, "-Wunused-"));
    });
    std::vector<Location> shown;
    for (const auto& [location, message] : warnings) {
        if (has(shown, location) || shown.size() == mostWarningsShown) continue;
        shown.push_back(location);
        failure.clues.push_back({location, "the compiler warns: " + message});
    }
}

bool mayComeOfSlip(const CheckOutcome& outcome) {
    using enum FailureKind;
    return outcome.verdict == Verdict::Failed &&
           has(std::array{WrongAnswer, Exception, Exit, Abort, Crash, MemoryError,
                          UndefinedBehaviour, StackOverflow, StepLimit, TimeLimit, OutOfMemory,
                          Blocked},
               outcome.failure.kind);
}

std::vector<Diagnostic> findTellingWarnings(const Tools& tools, const Problem& problem,
                                            const Project& project, const Workspace& workspace) {
    const UnitCompiler compiler(tools, problem, project, workspace);
    std::string said;
    for (const ProjectFile& unit : project.files) {
        if (unit.use != Use::Compiled || unit.owner != FileOwner::Student) continue;
        // The rest of -Wall -Wextra is about style, and would bury what matters.
        Strings options = split(
            "-S -o scratch/unit.s -Wall -Wextra -Wno-unused-variable -Wno-unused-parameter "
            "-Wno-unused-function -Wno-unused-result -Wno-sign-compare -Wno-comment "
            "-Wno-char-subscripts -Wno-unknown-pragmas -Wno-missing-field-initializers -Wno-main",
            " ");
        Strings codeFlags;
        if (tools.compiler.isClang()) {
            append(options, {"-fno-caret-diagnostics", "-Wconditional-uninitialized"});
        } else {
            // Only an optimising compile follows values, and the analyzer does not know C++.
            codeFlags = {"-fno-diagnostics-show-caret", "-U_FORTIFY_SOURCE"};
            append(codeFlags, Compiler::languageFlags(unit.path).back() == "c"
                                  ? Strings{"-fanalyzer", "-fdiagnostics-path-format=none",
                                            "--param=analyzer-bb-explosion-factor=2"}
                                  : Strings{"-Og"});
        }
        said += compiler.runWithCommonHeaders(unit, options, codeFlags).errors;
    }
    return parseWarnings(said, project);
}

}  // namespace

void addClues(const Tools& tools, const Problem& problem, const Project& project,
              std::vector<CheckOutcome>& outcomes) {
    if (std::ranges::none_of(outcomes, mayComeOfSlip)) return;
    const auto warnings =
        findTellingWarnings(tools, problem, project, *tools.machine.sandbox().newWorkspace());
    for (CheckOutcome& outcome : outcomes) {
        if (mayComeOfSlip(outcome)) addClues(project, warnings, outcome.failure);
    }
}

void addClues(const Project& project, const std::vector<Diagnostic>& warnings, Failure& failure) {
    static const Pattern ignoresResult(R"((?:^|[;{})]|else)\s*(?:std::)?scanf\s*\([^;]*\)\s*;)");
    std::erase_if(failure.clues, [&](const Clue& clue) {
        return clue.onlyIfUnchecked && !ignoresResult.search(lineOfCode(project, clue.location));
    });
    nameOverrunArray(project, failure);
    nameArraysOfLine(project, failure);
    dropIndexOfMember(project, failure);
    rewordArraySize(failure);
    addUnsetReads(project, warnings, failure);
    addWarnings(warnings, failure);
}

}  // namespace assay::cpp
