#include "toolchain/cpp/portability.hpp"

#include <algorithm>
#include <utility>

#include "source/lexer.hpp"
#include "source/outline.hpp"
#include "toolchain/installation.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {
namespace {

struct StandardHeader {
    const char* name;
    const char* nameInC;  ///< empty if C has no such header
    const char* declares;
};

// Headers that a student may omit unnoticed, as some libraries include them from other headers.
const std::vector<StandardHeader>& standardHeaders() {
    static const std::vector<StandardHeader> table = {
        {"climits", "limits.h", R"(U?(?:INT|LONG|LLONG|SHRT|CHAR)_(?:MIN|MAX)|CHAR_BIT)"},
        {"cfloat", "float.h", R"((?:DBL|FLT|LDBL)_\w+)"},
        {"cstdint", "stdint.h", R"(u?int\w*\d+_t|U?INT\d+_\w+|SIZE_MAX|u?int(?:ptr|max)_t)"},
        {"cstddef", "stddef.h", "size_t|ptrdiff_t|NULL"},
        {"cstdlib", "stdlib.h",
         "l{0,2}abs|s?rand|RAND_MAX|exit|EXIT_\\w+|system|malloc|calloc|realloc|free|ato[ifl]|"
         "qsort"},
        {"cstdio", "stdio.h",
         "f?printf|snprintf|sprintf|[fs]?scanf|f?puts|fgets|f?(?:get|put)c|getchar|putchar|EOF|"
         "FILE|"
         "std(?:in|out|err)|f(?:open|close|flush)"},
        {"cstring", "string.h", "mem(?:set|cpy|move|cmp)|str(?:len|n?cpy|n?cmp|n?cat|chr|str|tok)"},
        {"cmath", "math.h",
         "sqrt|pow|fabs|floor|ceil|l{0,2}round|exp|log(?:2|10)?|a?(?:sin|cos|tan)|atan2|hypot|fmod|"
         "fmin|fmax|isnan|isinf|INFINITY|NAN|M_PI"},
        {"cctype", "ctype.h", "is(?:alpha|digit|alnum|space|upper|lower|punct)|to(?:upper|lower)"},
        {"cassert", "assert.h", "assert"},
        {"ctime", "time.h", "time|time_t|clock|clock_t|CLOCKS_PER_SEC"},
        {"limits", "", "numeric_limits"},
        {"algorithm", "",
         "min|max|minmax|clamp|(?:min|max)_element|(?:stable_)?sort|reverse|fill(?:_n)?|find(?:_if)"
         "?|"
         "count(?:_if)?|copy(?:_if|_n)?|(?:all|any|none)_of|transform|remove_if|unique|shuffle|"
         "(?:lower|upper)_bound|binary_search|next_permutation|rotate|for_each|equal"},
        {"numeric", "", "accumulate|iota|gcd|lcm|partial_sum"},
        {"utility", "", "pair|make_pair|swap|move|exchange"},
        {"functional", "", "function|greater|less|hash|ref"},
        {"memory", "", "(?:unique|shared|weak)_ptr|make_(?:unique|shared)"},
        {"stdexcept", "", R"(\w+_error|out_of_range|invalid_argument)"},
        {"string", "", "string|to_string|getline|sto(?:i|l|ll|d)"},
        {"sstream", "", "(?:basic_)?[io]?stringstream"},
        {"iostream", "", "cout|cin|cerr|endl|[io]stream"},
        {"iomanip", "", "setw|setprecision|setfill"},
        {"iterator", "", "back_inserter|[io]stream_iterator"},
        {"tuple", "", "tuple|make_tuple|tie"},
        {"array", "", "array"},
        {"vector", "", "vector"},
        {"deque", "", "deque"},
        {"unordered_map", "", "unordered_map"},
        {"optional", "", "optional|nullopt"}};
    return table;
}

bool isForbidden(const Problem& problem, const std::string& header) {
    return has(problem.forbidden.headers, header) ||
           has(problem.forbidden.headers, format("<{}>", header));
}

bool addStandardHeader(const Problem& problem, const Diagnostic& error, const ProjectFile& file,
                       Project& project, Strings& notes) {
    static const Pattern unknown(
        "not declared|undeclared|not a member|does not name|no member named|"
        "unknown type|no template named|incomplete type|undefined template|"
        "not been declared|no matching function for call to");
    static const Pattern quoted(R"((?:‘|')(?:const )?(?:std::)?(?:__cxx11::)?(\w+))");
    // A file with no includes could not have got the name from another header on any system.
    if (!unknown.search(error.message) || includesOf(file.text).empty()) return false;
    const Match name = quoted.search(error.message);
    for (const StandardHeader& header : name ? standardHeaders() : std::vector<StandardHeader>()) {
        const std::string wanted = project.language == Language::C ? header.nameInC : header.name;
        if (wanted.empty() || has(project.impliedHeaders, wanted) || isForbidden(problem, wanted) ||
            !Pattern(header.declares).fullMatch(name[1]))
            continue;
        project.impliedHeaders.push_back(wanted);
        notes.push_back(
            format("{} uses {} without #include <{}>. It was included for you; add it, "
                   "as not every system does that.",
                   file.path, name[1], wanted));
        return true;
    }
    return false;
}

bool isOfWindows(const std::string& header) {
    return isOneOf(lowerCase(header), {"pch.h", "stdafx.h", "targetver.h", "framework.h", "tchar.h",
                                       "sdkddkver.h", "conio.h", "windows.h"});
}

// A whole program runs its main, and so needs what that commonly calls.
std::string standInFor(const std::string& header, const Problem& problem) {
    const std::string name = problem.program ? lowerCase(header) : "";
    if (name == "conio.h") {
        return "#include <stdio.h>\n#define getch getchar\n#define _getch getchar\n"
               "#define clrscr() ((void)0)\n";
    }
    // What Visual Studio's own stdafx.h includes.
    if (name == "stdafx.h" || name == "tchar.h")
        return "#include <stdio.h>\n#define _tmain main\n#define _TCHAR char\n";
    return name == "windows.h" ? "#define Sleep(time) ((void)0)\n" : "\n";
}

bool addWindowsHeader(const Problem& problem, const Diagnostic& error, Project& project,
                      Strings& notes) {
    static const Pattern absent(R"(^(?:(\S+): No such file|'(\S+)' file not found))");
    const Match match = absent.search(error.message);
    const std::string header = match ? match[1] + match[2] : "";
    if (!isOfWindows(header) || findBy(project.files, &ProjectFile::path, header) != nullptr)
        return false;
    project.files.push_back(
        {header, standInFor(header, problem), FileOwner::Template, Use::Included});
    notes.push_back(format("{} includes {}, which only some systems have. It was built without it.",
                           error.location.file, header));
    return true;
}

// Calls of Microsoft's `_s` functions are found in the text: C needs no declaration of a function,
// so there may be no compile error to show them.
bool addMicrosoftFunctions(const Problem& problem, Project& project, Strings& notes) {
    static const Pattern call(
        R"(\b((?:[fs]?scanf|[fs]?printf|gets|fopen|memcpy|strn?cpy|strn?cat|strnlen|strtok)_s)\s*\()");
    static const Pattern ownVersion(
        R"((?:define|int|void|char\s*\*|errno_t|size_t)\s+\w*(?:scanf|printf|gets|fopen|cpy|cat|len|tok)_s\b)");
    const std::string header = "assay-microsoft.h";
    if (!problem.program || has(project.impliedHeaders, header)) return false;
    std::string note;
    for (const ProjectFile& file : project.files) {
        if (!contains(file.text, "_s")) continue;
        const std::string code = lexSource(file.text).code;
        if (ownVersion.search(code)) return false;
        if (const Match match = call.search(code); match && note.empty())
            note = format("{} uses {}, which only some systems have. It was provided for you.",
                          file.path, match[1]);
    }
    if (note.empty()) return false;
    notes.push_back(note);
    project.impliedHeaders.push_back(header);
    project.files.push_back({header, readFile(installation::library("runner/cpp/microsoft.h")),
                             FileOwner::Template, Use::Included});
    return true;
}

bool isMain(const std::string& name) { return name == "main" || name == "_tmain"; }

bool mendVoidMain(const edits::Tokens& tokens, const edits::Routine& main, ProjectFile& file) {
    if (!isMain(tokens[main.name]) || tokens[main.name - 1] != "void") return false;
    for (std::size_t at = main.body->span.end; at > main.name; --at) {
        if (tokens[at - 1] == "return" && tokens[at] == ";")
            file.text.insert(tokens.beginOf(at), " 0");
    }
    file.text.replace(tokens.beginOf(main.name - 1), 4, "int ");
    return true;
}

// Main, and the functions that nothing else names, in this file or another.
std::vector<const edits::Routine*> routinesOfMain(const edits::Outline& outline,
                                                  const ProjectFile& file, const Project& project) {
    const edits::Tokens& tokens = outline.tokens;
    std::vector<const edits::Routine*> found;
    const auto servesOnlyMain = [&](const edits::Routine& routine) {
        const std::string& name = tokens[routine.name];
        if (isMain(name)) return true;
        if (!tokens.isName(routine.name) || tokens[routine.name - 1] == "::") return false;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const edits::Routine* user = tokens[at] == name ? outline.routineAt(at) : nullptr;
            if (user != nullptr && user != &routine && !has(found, user)) return false;
        }
        return std::ranges::none_of(project.files, [&](const ProjectFile& other) {
            return &other != &file && contains(other.text, name);
        });
    };
    for (bool grew = true; std::exchange(grew, false);) {
        for (const edits::Routine& routine : outline.routines) {
            if (has(found, &routine) || !servesOnlyMain(routine)) continue;
            found.push_back(&routine);
            grew = true;
        }
    }
    return found;
}

bool mendMain(const Problem& problem, const Diagnostic& error, bool isForeign, ProjectFile& file,
              const Project& project, Strings& notes) {
    static const Pattern ofMicrosoft(R"((?:‘|')(?:[a-z]+_s|_TCHAR)(?:’|'))");
    const edits::Outline outline(file.text);
    const edits::Tokens& tokens = outline.tokens;
    const auto holdsError = [&](const edits::Routine* routine) {
        return error.location.line >= tokens.lineOf(routine->head.first) &&
               error.location.line <= tokens.lineOf(routine->body->span.end - 1);
    };
    const auto routines = routinesOfMain(outline, file, project);
    const auto faulty = std::ranges::find_if(routines, holdsError);
    if (faulty == routines.end()) return false;
    if (contains(error.message, "must return") && mendVoidMain(tokens, **faulty, file)) {
        notes.push_back(file.path +
                        " has void main, which was taken for int main, as the standard asks.");
        return true;
    }
    if (problem.program || !(isForeign || ofMicrosoft.search(error.message))) return false;
    // A helper keeps its head, as a declaration for its callers.
    const edits::Routine& routine = **faulty;
    const bool isHelper = !isMain(tokens[routine.name]);
    const edits::Span body = routine.body->span;
    for (std::size_t at = isHelper ? body.first : routine.head.first; at < body.end; ++at)
        file.text.replace(tokens.beginOf(at), tokens[at].size(), tokens[at].size(), ' ');
    if (isHelper) file.text[tokens.beginOf(body.first)] = ';';
    notes.push_back(format("The {} of {} needs Windows, and was left out. Grading never runs it.",
                           tokens[routine.name], file.path));
    return true;
}

}  // namespace

bool makePortable(const Problem& problem, const std::vector<Diagnostic>& errors, Project& project,
                  Strings& notes) {
    const bool isForeign = std::ranges::any_of(project.files, [](const ProjectFile& file) {
        return file.owner == FileOwner::Template && isOfWindows(file.path);
    });
    if (addMicrosoftFunctions(problem, project, notes)) return true;
    bool changed = false;
    for (const Diagnostic& error : errors) {
        ProjectFile* file = findBy(project.files, &ProjectFile::path, error.location.file);
        if (file == nullptr || file->owner != FileOwner::Student) continue;
        if (addStandardHeader(problem, error, *file, project, notes) ||
            (!changed && mendMain(problem, error, isForeign, *file, project, notes)) ||
            addWindowsHeader(problem, error, project, notes))
            changed = true;
    }
    return changed;
}

std::vector<Diagnostic> errorsOf(const Build& build) {
    std::vector<Diagnostic> errors = build.diagnostics;
    for (const Omission& omission : build.omissions) append(errors, omission.errors);
    return errors;
}

}  // namespace assay::cpp
