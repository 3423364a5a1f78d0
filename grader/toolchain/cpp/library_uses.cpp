#include "toolchain/cpp/library_uses.hpp"

#include "source/definitions.hpp"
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
        for (const ProjectFile* unit : units()) readPreprocessed(output(*unit, {"-E", "-dI"}));
        const auto isSpelt = [&](const std::string& ban) {
            return seen_.words.contains(lastWordOf(ban));
        };
        if (std::ranges::any_of(problem_.forbidden.functions, isSpelt)) readCalls();
        evidence.forbidden = findForbidden(seen_, project_, problem_.forbidden.headers,
                                           problem_.forbidden.functions);
        if (isIncomplete_)
            evidence.flags.push_back({DoubtKind::UncheckedForForbidden, {nameOfAnswer(project_)}});
    }

private:
    // The student's templates and inline functions are compiled where they are used.
    std::vector<const ProjectFile*> units() const {
        std::vector<const ProjectFile*> found;
        for (const ProjectFile& file : project_.files) {
            if (file.use == Use::Compiled &&
                std::ranges::any_of(reachedFrom(file, project_), [](const ProjectFile* one) {
                    return one->owner == FileOwner::Student;
                }))
                found.push_back(&file);
        }
        return found;
    }

    std::string output(const ProjectFile& unit, const Strings& options) {
        // A constant such as `sqrt(2)` needs the built-in functions.
        for (const char* builtIns : {"-fno-builtin", "-fbuiltin"}) {
            Strings command = {"-w",     "-O0", "-g1",           "-D__NO_CTYPE",
                               builtIns, "-o",  "scratch/output"};
            append(command, options);
            if (compiler_.runPlainly(unit, command).succeeded())
                return readFile(workspace_->scratch() / "output");
        }
        isIncomplete_ = true;
        return "";
    }

    void readPreprocessed(const std::string& text) {
        static const Pattern marker(R"re(# (\d+) "([^"]*)".*)re");
        static const Pattern include(
            R"re(\s*#\s*(?:include|include_next|import)\s*[<"]([^>"]*).*)re");
        Location place;
        for (const std::string& line : linesOf(text)) {
            if (const Match moved = line.starts_with("# ") ? marker.fullMatch(line) : Match()) {
                const ProjectFile* file = fileStagedAt(project_, moved[2]);
                const bool isOwn = file != nullptr && file->owner == FileOwner::Student;
                place = {isOwn ? file->path : "", moved.number(1)};
                continue;
            }
            if (const Match included = place.file.empty() ? Match() : include.fullMatch(line)) {
                seen_.uses.push_back({LibraryUse::Kind::Include, included[1], place});
            } else if (!place.file.empty()) {
                for (const std::string& word : namesIn(line)) noteWord(word, place);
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

    void readCalls() {
        CallGraph graph(project_);
        for (const ProjectFile* unit : units()) graph.add(*unit, output(*unit, {"-S"}));
        std::set<std::string> roots(build_.functions.begin(), build_.functions.end());
        for (LibraryUse& use : graph.usesFrom(roots, builtIns_)) {
            const std::string word = lastWordOf(use.name);
            // The student's own function of that name may have been left out.
            if (findBy(build_.omissions, &Omission::definition, word) != nullptr) continue;
            if (use.location.line == 0 && firstPlaces_.contains(word))
                use.location = firstPlaces_[word];
            seen_.uses.push_back(std::move(use));
        }
    }

    const Problem& problem_;
    const Build& build_;
    Project project_;
    std::unique_ptr<Workspace> workspace_;
    UnitCompiler compiler_;
    LibraryUses seen_;
    std::vector<LibraryUse> builtIns_;
    std::map<std::string, Location> firstPlaces_;
    bool isIncomplete_ = false;
};

}  // namespace

void addForbiddenUses(const Tools& tools, const Problem& problem, const Build& build,
                      Evidence& evidence) {
    UseFinder(tools, problem, build).addTo(evidence);
}

}  // namespace assay::cpp
