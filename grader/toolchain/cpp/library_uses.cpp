#include "toolchain/cpp/library_uses.hpp"

#include "intake/file_names.hpp"
#include "source/definitions.hpp"
#include "source/outline.hpp"
#include "toolchain/cpp/call_graph.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/cpp/symbols.hpp"
#include "toolchain/cpp/unit_compiler.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {
namespace {

// With `#line`, code could pass itself off as the library's.
Project withTrueLines(Project project) {
    for (ProjectFile& file : project.files) {
        if (file.owner != FileOwner::Student) continue;
        for (const std::vector<Token>& directive : tokenize(file.text).directives) {
            if (directive.size() < 2 || (directive[1].text != "line" && directive[1].isName()))
                continue;
            for (const Token& token : directive)
                file.text.replace(token.position, token.text.size(), token.blanked());
        }
    }
    return project;
}

class UseFinder {
public:
    UseFinder(const Tools& tools, const Problem& problem, const Build& build)
        : problem_(problem),
          build_(build),
          project_(withTrueLines(build.built)),
          workspace_(tools.machine.sandbox().newWorkspace()),
          compiler_(tools, problem, project_, *workspace_) {}

    void addTo(Evidence& evidence) && {
        // Compilers copy, clear and compare with these.
        seen_.implied = {"memcpy", "memmove", "memset", "memcmp"};
        for (const ProjectFile& file : project_.files) {
            for (const Definition& macro :
                 definitionsIn(file.owner == FileOwner::Student ? "" : file.text, "")) {
                if (macro.kind != Definition::Kind::Macro) continue;
                for (const Token& token : macro.tokens) seen_.implied.insert(token.text);
            }
        }
        for (const ProjectFile* unit : units()) readPreprocessed(*unit);
        readMacrosThatWeExpand();
        const auto isSpelt = [&](const std::string& ban) {
            return seen_.words.contains(lastWordOf(ban));
        };
        if (std::ranges::any_of(problem_.forbidden.functions, isSpelt)) readCalls();
        evidence.forbidden = findForbidden(seen_, project_, problem_.forbidden.headers,
                                           problem_.forbidden.functions);
        if (!evidence.forbidden.empty()) return;
        if (isIncomplete_)
            evidence.flags.push_back({DoubtKind::UncheckedForForbidden, {nameOfAnswer(project_)}});
        seen_.uses = std::move(maybeFolded_);
        for (const auto& [place, message] :
             findForbidden(seen_, project_, {}, problem_.forbidden.functions)) {
            evidence.flags.push_back({DoubtKind::ForbiddenInConstant,
                                      {place.file, std::to_string(place.line), message}});
        }
    }

private:
    // With nothing to call it, all of the code counts.
    bool hasEntries() const {
        return problem_.program || project_.framework ||
               findBy(project_.files, &ProjectFile::owner, FileOwner::Harness) != nullptr;
    }

    // It has only functions, and no run reaches any.
    bool isUnused(const ProjectFile& file) const {
        if (!hasEntries() || project_.framework || file.owner != FileOwner::Student) return false;
        const std::vector<Definition> definitions = definitionsIn(file.text, "");
        const auto isDead = [&](const Definition& one) {
            return one.kind == Definition::Kind::Function && isWordCharacter(one.name[0]) &&
                   one.afterName > 1 &&
                   std::ranges::none_of(build_.functions,
                                        [&](const std::string& symbol) {
                                            return one.body != 0 && contains(symbol, one.name);
                                        }) &&
                   one.at(one.afterName - 2) != "::";
        };
        return !definitions.empty() && std::ranges::all_of(definitions, isDead) &&
               reachedFrom(file, project_).size() == 1;
    }

    // What a macro of the student's calls is theirs, although one of our files expands it.
    void readMacrosThatWeExpand() {
        std::set<std::string> ours, theirs;
        std::vector<Definition> macros;
        for (const ProjectFile& file : project_.files) {
            if (file.owner != FileOwner::Student) ours.merge(namesIn(file.text));
            for (const Definition& one :
                 definitionsIn(file.owner == FileOwner::Student ? file.text : "", file.path)) {
                theirs.insert(one.name);
                if (one.kind == Definition::Kind::Macro) macros.push_back(one);
            }
        }
        ours = reachableFrom(ours, macros);
        for (const Definition& macro : macros) {
            for (std::size_t at = macro.afterName;
                 ours.contains(macro.name) && at < macro.tokens.size(); ++at) {
                const std::string& word = macro.at(at);
                const bool isParameter =
                    std::any_of(macro.tokens.begin(), macro.tokens.begin() + at,
                                [&](const Token& earlier) { return earlier.text == word; });
                if (macro.at(at + 1) != "(" || theirs.contains(word) || isParameter ||
                    isOneOf(macro.at(at - 1), {".", "->"}))
                    continue;
                seen_.words.insert(word);
                seen_.uses.push_back({LibraryUse::Kind::Function,
                                      libraryNameOf(word),
                                      {macro.file, macro.tokens[0].line}});
            }
        }
    }

    bool isOwnHeader(const std::string& line, const std::string& name) const {
        return !contains(line, "<") &&
               std::ranges::any_of(project_.files, [&](const ProjectFile& file) {
                   return file.owner == FileOwner::Student && baseName(file.path) == baseName(name);
               });
    }

    // The student's templates and inline functions are compiled where they are used.
    std::vector<const ProjectFile*> units() const {
        std::vector<const ProjectFile*> found;
        for (const ProjectFile& file : project_.files) {
            if (file.use == Use::Compiled && !isUnused(file) &&
                std::ranges::any_of(reachedFrom(file, project_), [](const ProjectFile* one) {
                    return one->owner == FileOwner::Student;
                }))
                found.push_back(&file);
        }
        return found;
    }

    Finished compile(const ProjectFile& unit, Strings options, const Strings& more) const {
        append(options, {"-w", "-O0", "-g1", "-D__NO_CTYPE", "-o", "scratch/output"});
        append(options, more);
        return compiler_.runPlainly(unit, options);
    }

    std::string lastOutput() const { return readFile(workspace_->scratch() / "output"); }

    std::string preprocessed(const ProjectFile& unit) {
        if (compile(unit, {"-E", "-dI"}, {"-fno-builtin"}).succeeded()) return lastOutput();
        isIncomplete_ = true;
        return "";
    }

    void addUnit(const ProjectFile& unit, CallGraph& graph) {
        // A constant such as `acos(-1)` needs its built-in function.
        Strings onlyForbidden;
        for (const std::string& ban : problem_.forbidden.functions)
            onlyForbidden.push_back("-fno-builtin-" + lastWordOf(ban));
        for (const Strings& without : {Strings{"-fno-builtin"}, onlyForbidden}) {
            if (compile(unit, {"-S"}, without).succeeded()) return graph.add(unit, lastOutput());
        }
        // So a constant needs a forbidden one, and the errors without each tell where. With them,
        // other calls may go unseen.
        isIncomplete_ = true;
        if (!compile(unit, {"-S"}, {}).succeeded()) return;
        graph.add(unit, lastOutput());
        for (const std::string& ban : problem_.forbidden.functions) {
            const std::string word = lastWordOf(ban);
            if (!seen_.words.contains(word)) continue;
            const Finished without = compile(unit, {"-S"}, {"-fno-builtin-" + word});
            for (const Diagnostic& error : parseDiagnostics(without.errors, project_, everyError))
                graph.addFolded(unit, word, error.location, CallGraph::ConstantFunctions::IfSeen);
        }
    }

    void readPreprocessed(const ProjectFile& unit) {
        static const Pattern marker(R"re(# (\d+) "([^"]*)".*)re");
        static const Pattern include(
            R"re(\s*#\s*(?:include|include_next|import)\s*[<"]([^>"]*).*)re");
        Location place;
        for (const std::string& line : linesOf(preprocessed(unit))) {
            if (const Match moved = line.starts_with("# ") ? marker.fullMatch(line) : Match()) {
                const ProjectFile* file = fileStagedAt(project_, moved[2]);
                const bool isOwn = file != nullptr && file->owner == FileOwner::Student;
                place = {isOwn ? file->path : "", moved.number(1)};
                continue;
            }
            if (const Match included = place.file.empty() ? Match() : include.fullMatch(line)) {
                if (!isOwnHeader(line, included[1]))
                    seen_.uses.push_back({LibraryUse::Kind::Include, included[1], place});
            } else if (!place.file.empty()) {
                for (const std::string& word : namesIn(line)) noteWord(word, place);
                if (project_.language == Language::Cpp) noteWrittenCalls(unit, line, place);
            }
            ++place.line;
        }
    }

    void noteWord(const std::string& word, const Location& place) {
        const std::string name = libraryNameOf(word);
        for (const std::string& spelling : {word, lastWordOf(name)}) {
            if (seen_.words.insert(spelling).second) firstPlaces_[spelling] = place;
        }
        if (word.starts_with("__builtin_"))
            builtIns_.push_back({LibraryUse::Kind::Function, name, place});
    }

    void noteWrittenCalls(const ProjectFile& unit, const std::string& line, const Location& place) {
        static const Pattern call(R"((\.|->|>\s*::)?\s*\b(\w+)\s*(?:<[^;()]*>\s*)?\()");
        for (const Match& match : call.searchAll(lexSource(line).code)) {
            if (match[1].empty()) writtenCalls_.push_back({&unit, match[2], place});
        }
    }

    // A call that C++ works out for a constant leaves no trace in the assembly. Nor does one under
    // `if (false)`, so the source alone only raises a doubt.
    void findMaybeFolded(CallGraph graph, const std::set<std::string>& roots) {
        std::set<std::string> banned;
        for (const std::string& ban : problem_.forbidden.functions) banned.insert(lastWordOf(ban));
        for (const ProjectFile& file : project_.files) {
            const std::vector<Definition> definitions = definitionsIn(file.text, "");
            for (const Definition* one : withMembers(definitions)) banned.erase(one->name);
            if (file.owner != FileOwner::Student) continue;
            const edits::Outline outline(file.text);
            for (const edits::Variable& variable : outline.variables)
                banned.erase(outline.tokens[variable.name]);
        }
        for (const auto& [unit, word, place] : writtenCalls_) {
            if (banned.contains(word))
                graph.addFolded(*unit, word, place, CallGraph::ConstantFunctions::AllReached);
        }
        maybeFolded_ = graph.usesFrom(roots, {});
        for (LibraryUse& use : maybeFolded_) {
            if (banned.contains(use.name)) use.name.insert(0, "std::");
        }
    }

    void readCalls() {
        CallGraph graph(project_);
        for (const ProjectFile* unit : units()) addUnit(*unit, graph);
        const std::set<std::string> roots =
            hasEntries() ? std::set(build_.functions.begin(), build_.functions.end())
                         : graph.symbols();
        if (!writtenCalls_.empty()) findMaybeFolded(graph, roots);
        for (LibraryUse& use : graph.usesFrom(roots, builtIns_)) {
            const std::string word = lastWordOf(use.name);
            // The student's own function of that name may have been left out.
            if (findBy(build_.omissions, &Omission::definition, word) != nullptr) continue;
            if (use.location.line == 0 && firstPlaces_.contains(word))
                use.location = firstPlaces_[word];
            // With <tgmath.h>, a call written `pow` may be compiled as `powf`.
            if (findBy(seen_.uses, &LibraryUse::name, "tgmath.h") != nullptr &&
                (word.ends_with('f') || word.ends_with('l')))
                seen_.uses.push_back(
                    {use.kind, use.name.substr(0, use.name.size() - 1), use.location});
            seen_.uses.push_back(std::move(use));
        }
    }

    struct WrittenCall {
        const ProjectFile* unit;
        std::string word;
        Location place;
    };

    const Problem& problem_;
    const Build& build_;
    Project project_;
    std::unique_ptr<Workspace> workspace_;
    UnitCompiler compiler_;
    LibraryUses seen_;
    std::vector<LibraryUse> builtIns_, maybeFolded_;
    std::vector<WrittenCall> writtenCalls_;
    std::map<std::string, Location> firstPlaces_;
    bool isIncomplete_ = false;
};

}  // namespace

void addForbiddenUses(const Tools& tools, const Problem& problem, const Build& build,
                      Evidence& evidence) {
    UseFinder(tools, problem, build).addTo(evidence);
}

}  // namespace assay::cpp
