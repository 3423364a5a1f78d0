#include "import/solution_interface.hpp"

#include <utility>

#include "assignment/assignment.hpp"
#include "import/castxml.hpp"
#include "intake/file_names.hpp"
#include "source/declarations.hpp"
#include "source/lexer.hpp"
#include "toolchain/cpp/layout.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/scope_exit.hpp"

namespace assay::importing {
namespace {

constexpr const char* instanceSize = "8";

// The namespaces around a place, as "a::b::"; nothing if it is in a class or has no linkage.
std::optional<std::string> namespaceAt(const std::string& code, std::size_t position) {
    static const Pattern brace(R"(\bnamespace\s+([\w:]+)\s*\{|[{}])");
    Strings open;
    for (const Match& match : brace.searchAll(std::string_view(code).substr(0, position))) {
        if (match[0] != "}") {
            open.push_back(match[1]);
        } else if (!open.empty()) {
            open.pop_back();
        }
    }
    if (has(open, "")) return std::nullopt;
    return open.empty() ? "" : join(open, "::") + "::";
}

struct TemplateArguments {
    Strings values;
    std::string aliases;  ///< declarations that give the parameters those values
};

std::optional<TemplateArguments> argumentsFor(const std::string& parameters) {
    static const Pattern parameter(R"(\s*([\w: ]+?)\s+(\w+)\s*(=.*)?)");
    TemplateArguments arguments;
    for (const std::string& one : split(parameters, ",")) {
        const Match match = parameter.fullMatch(one);
        if (!match) return std::nullopt;
        const bool isType = isOneOf(match[1], {"class", "typename"});
        arguments.aliases +=
            isType ? format("using {} = int; ", match[2])
                   : format("constexpr {} {} = {}; ", match[1], match[2], instanceSize);
        if (!match[3].empty() && !arguments.values.empty()) break;
        arguments.values.emplace_back(isType ? "int" : instanceSize);
    }
    return arguments;
}

// castxml shows no template, so each gets an instance.
std::string instancesFor(const std::string& header, Strings& done) {
    static const Pattern ofClass(
        R"(\btemplate\s*<([^;{}()]+?)>\s*(?:class|struct)\s+(\w+)\s*(?:final\s*)?(?::[^:;{][^;{]*)?\{)");
    static const Pattern ofFunction(R"(template\s*<([^()]+?)>\s*((?:[^(]*[^:\w])\w+\s*\(.*))");
    const std::string code = lexSource(header).code;
    std::string text;
    for (const Match& match : ofClass.searchAll(code)) {
        const auto scope = namespaceAt(code, match.position);
        const auto arguments = argumentsFor(match[1]);
        if (!scope || !arguments) continue;
        text += format("using Int{0} = {1}{0}<{2}>;\nstatic_assert(sizeof(Int{0}) > 0);\n",
                       match[2], *scope, join(arguments->values, ", "));
    }
    for (const Declaration& function : declarationsIn(header)) {
        const Match match = ofFunction.fullMatch(function.text);
        const auto scope = namespaceAt(code, function.start);
        const auto arguments = match ? argumentsFor(match[1]) : std::nullopt;
        if (!scope || !arguments || match[2].starts_with("auto ") ||
            has(done, *scope + function.name))
            continue;
        done.push_back(*scope + function.name);
        text += format("namespace {}{}{} {{ {}{}; }}\n", *scope, instanceNamespace, done.size(),
                       arguments->aliases, match[2]);
    }
    return text;
}

Strings flagsFor(const Draft& draft, const LanguageRow& language) {
    Strings flags = draft.flags;
    std::erase_if(flags, [](const std::string& flag) { return !flag.starts_with("-D"); });
    // A binding is compiled in the newest standard, whatever the solution's is.
    if (&language == &languages().front()) flags.emplace_back("-std=c++20");
    return flags;
}

// A header that another includes may not stand alone, as a template's definitions do not.
Strings outermostHeaders(const Files& code) {
    Strings included, headers;
    for (const auto& [path, text] : code) {
        for (const Include& include :
             isHeaderFile(path) ? includesOf(text) : std::vector<Include>())
            included.push_back(baseName(include.name));
    }
    for (const auto& [path, text] : code) {
        if (isHeaderFile(path) && !path.ends_with(".inc") && !has(included, baseName(path)))
            headers.push_back(path);
    }
    return headers;
}

bool isDeclaredIn(const Interface& declared, const std::string& source) {
    return std::ranges::any_of(declarationsIn(source), [&](const Declaration& defined) {
        const auto hasIt = [&](const Record& record) {
            return contains(defined.text, record.plain + "::");
        };
        return defined.hasBody &&
               (findBy(declared.functions, &Function::name, defined.name) != nullptr ||
                std::ranges::any_of(declared.records, hasIt));
    });
}

void addLoneSource(const Interface& own, const std::string& text, SolutionInterface& solution) {
    for (const Function& function : own.functions) {
        if (function.name == "main" ||
            findBy(solution.declared.functions, &Function::name, function.name) != nullptr)
            continue;
        addOnce(solution.undeclared, function.scope + function.name);
    }
    for (const Function& function : own.functions) {
        if (has(solution.undeclared, function.scope + function.name))
            solution.declared.functions.push_back(function);
    }
    std::ranges::copy_if(own.records, std::back_inserter(solution.declared.records),
                         [](const Record& one) { return !one.isInHeader; });
    for (const Include& include : includesOf(text)) {
        if (!include.quoted) addOnce(solution.libraryHeaders, include.name);
    }
}

Interface readUnit(const std::string& unit, const Files& code, const Draft& draft,
                   const fs::path& root, std::vector<fs::path> folders) {
    const fs::path home = fs::absolute(root) / ".interface";
    const AtScopeExit removeUnit([&] { fs::remove_all(home); });
    // A binding sees C's headers as C++, and so must this.
    for (const auto& [path, text] : draft.language == Language::C ? code : Files()) {
        if (!isHeaderFile(path)) continue;
        writeFile(home / path, cpp::respelledForCpp(text));
        folders.insert(folders.begin(), {home, home / folderOf(path)});
    }
    writeFile(home / "headers.cpp", unit);
    return readInterface(home / "headers.cpp", folders, flagsFor(draft, languages().front()));
}

// A header may count on what its includer has declared. The sources then tell if anything is wrong.
void readHeaders(const Files& code, const Draft& draft, const fs::path& root,
                 const std::vector<fs::path>& folders, SolutionInterface& solution) {
    while (!solution.headers.empty()) {
        std::string unit;
        for (const std::string& header : solution.headers)
            unit += format("#include \"{}\"\n", header);
        Strings instances;
        for (const auto& [path, text] : code) {
            if (isHeaderFile(path)) unit += instancesFor(text, instances);
        }
        try {
            solution.declared = readUnit(unit, code, draft, root, folders);
            return;
        } catch (const InputError& error) {
            const auto faulty =
                std::ranges::find_if(solution.headers, [&](const std::string& header) {
                    return contains(error.what(), "/" + header + ":") &&
                           !has(draft.problems.at(0).files, header);
                });
            if (faulty == solution.headers.end()) throw;
            solution.unread.push_back(
                *faulty + ": it does not compile alone, so nothing that it declares is checked");
            solution.headers.erase(faulty);
        }
    }
}

// Only the text tells the sizes of an array such as grid[rows][columns].
void readExtents(const Files& code, Interface& declared) {
    static const Pattern array(R"((\w+) ?((?:\[ ?\w+ ?\] ?){2,}))");
    for (const auto& [path, text] : code) {
        for (const Declaration& one :
             isHeaderFile(path) ? declarationsIn(text) : std::vector<Declaration>()) {
            Function* function = findBy(declared.functions, &Function::name, one.name);
            for (const Match& match :
                 function != nullptr ? array.searchAll(one.parameters) : std::vector<Match>()) {
                if (Variable* parameter = findBy(function->parameters, &Variable::name, match[1]))
                    parameter->extents =
                        split(trim(replaceAll(replaceAll(replaceAll(match[2], " ", ""), "[", ""),
                                              "]", " ")),
                              " ");
            }
        }
    }
}

}  // namespace

SolutionInterface readSolution(const Draft& draft, const fs::path& root) {
    const fs::path solved = fs::absolute(root) / Assignment::referenceFolder;
    const fs::path given = fs::absolute(root) / Assignment::templateFolder;
    Files code = draft.reference;
    code.insert(draft.provided.begin(), draft.provided.end());
    std::vector<fs::path> folders = {solved, given};
    for (const auto& [path, text] : code) {
        addOnce(folders, solved / folderOf(path));
        addOnce(folders, given / folderOf(path));
    }
    // Students need not have a header that only the solution has.
    std::erase_if(code, [&](const auto& file) {
        return draft.reference.contains(file.first) && !has(draft.problems.at(0).files, file.first);
    });

    SolutionInterface solution{{}, outermostHeaders(code)};
    readHeaders(code, draft, root, folders, solution);
    readExtents(code, solution.declared);
    for (const std::string& path : draft.problems.at(0).files) {
        if (!isSourceFile(path) || isDeclaredIn(solution.declared, code.at(path))) continue;
        if (languageOfFile(path) != &languages().front()) solution.linkage = "extern \"C\" ";
        addLoneSource(readInterface(solved / path, folders, flagsFor(draft, *languageOfFile(path))),
                      code.at(path), solution);
    }
    return solution;
}

}  // namespace assay::importing
