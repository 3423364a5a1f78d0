#include "toolchain/cpp/pruning.hpp"

#include <set>

#include "source/declarations.hpp"
#include "source/definitions.hpp"
#include "toolchain/cpp/layout.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {
namespace {

struct Place {
    const ProjectFile* file;
    int line;
    int column;
};

struct CompileError {
    std::string message;
    std::string lines;         ///< all that the compiler said of it
    std::vector<Place> trail;  ///< where it is, and then outwards the code that asked for that
};

// g++ says what required a template before its error, and clang after.
std::vector<CompileError> errorsIn(const std::string& output, const Project& project) {
    static const Pattern located(R"(([^:\s][^:]*):(\d+)(?::(\d+))?:\s+(.*))");
    static const Pattern error(R"((?:fatal )?error: (.*))");
    static const Pattern before(
        R"((?:recursively )?required (?:from|by).*|in .constexpr. expansion.*)");
    static const Pattern after(
        R"(note: .*(?:in expansion of macro|requested here|required here).*)");
    std::vector<CompileError> errors;
    CompileError next;
    for (const std::string& line : linesOf(output)) {
        const Match match = located.fullMatch(line);
        if (!match || line.starts_with("In file included")) continue;
        const Match message = error.fullMatch(match[4]);
        CompileError* about = message || before.fullMatch(match[4])          ? &next
                              : !errors.empty() && after.fullMatch(match[4]) ? &errors.back()
                                                                             : nullptr;
        if (about == nullptr) continue;
        about->lines += line + "\n";
        if (const ProjectFile* file = fileStagedAt(project, match[1]))
            about->trail.insert(message ? about->trail.begin() : about->trail.end(),
                                {file, match.number(2), match.number(3)});
        if (!message) continue;
        next.message = message[1];
        errors.push_back(std::exchange(next, {}));
    }
    return errors;
}

bool isAboutHead(const std::string& message, const std::vector<Omission>& omissions) {
    static const Pattern mismatch(
        "no declaration matches|ambiguating new declaration|conflicting types for|"
        "conflicting declaration of C function|different exception specifi|"
        "member function declared in class|out-of-line definition of|"
        "differ only in their return type|definition of implicitly.declared");
    return mismatch.search(message) || std::ranges::any_of(omissions, [&](const Omission& earlier) {
               return !earlier.definition.empty() && earlier.owner == FileOwner::Student &&
                      Pattern("(?:‘|')" + Pattern::literal(earlier.definition) + "(?:’|')")
                          .search(message);
           });
}

const Definition* definitionAt(const std::vector<Definition>& definitions, const Place& place) {
    const Definition* found = nullptr;
    for (const Definition& definition : definitions) {
        const Token& first = definition.tokens.front();
        if (definition.kind == Definition::Kind::Macro || first.line > place.line ||
            definition.tokens.back().line < place.line)
            continue;
        const std::size_t lineStart = place.file->text.rfind('\n', first.position) + 1;
        if (found == nullptr || static_cast<int>(first.position - lineStart) < place.column)
            found = &definition;
    }
    return found;
}

// The parameters of the one function of that name in the template.
std::optional<std::string> wantedParameters(const std::string& name, const TemplateFiles& given) {
    for (const auto& [path, text] : given.stubs) {
        std::vector<Declaration> declared = declarationsIn(text);
        std::erase_if(declared, [&](const Declaration& one) { return one.name != name; });
        if (isHeaderFile(path) && !declared.empty()) return declared[0].parameters;
    }
    return std::nullopt;
}

// Any part of such a file may go, as the other parts can still judge.
bool holdsTests(const ProjectFile& file, const Project& project) {
    return file.owner == FileOwner::Harness || usesFramework(file, project);
}

class Pruner {
public:
    Pruner(const TemplateFiles& given, const Project& project, std::vector<Omission>& omissions)
        : given_(given), project_(project), omissions_(omissions) {}

    bool remove(const Place& place, const CompileError& error) {
        const ProjectFile& file = *place.file;
        const Definition* definition = smallestAt(place);
        if (definition == nullptr ||
            (!holdsTests(file, project_) && definition->kind != Definition::Kind::Function))
            return false;
        // A static_assert or a main must not be left out, as no test would then fail for its error.
        if (holdsTests(file, project_) &&
            (definition->at(0) == "static_assert" || definition->name == "main"))
            return false;
        if (edits_[&file].contains(definition)) return true;
        std::string& replacement = edits_[&file][definition];
        if (definition->kind == Definition::Kind::Binding) {
            // The student may have added an overload.
            const auto parameters = wantedParameters(definition->name, given_);
            std::string typed;
            for (std::size_t at = 2; definition->at(at + 1) == "::"; at += 2)
                typed += definition->at(at) + "::";
            if (parameters && isOneOf(definition->at(0), {"ASSAY_BIND", "ASSAY_BIND_AS"}) &&
                !isOmitted(definition->name)) {
                replacement =
                    format("ASSAY_BIND_OVERLOAD({}, {});", typed + definition->name, *parameters);
                return true;
            }
            replacement = format("ASSAY_BIND_MISSING({});", definition->name);
        }
        omit(*definition, file, parseDiagnostics(error.lines, project_));
        return true;
    }

    void apply(Project& project) const {
        for (const auto& [file, edits] : edits_) {
            std::string& text = project.files[file - project_.files.data()].text;
            // From the last back, so that positions hold. Lines and directives stay.
            for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
                for (const Token& token : edit->first->tokens)
                    text.replace(token.position, token.text.size(), token.blanked());
                text.insert(edit->first->tokens[0].position, edit->second);
            }
        }
    }

private:
    struct Definitions {
        std::vector<Definition> whole, opened;
    };

    // A block of tests goes as a whole only for an error in its head.
    const Definition* smallestAt(const Place& place) {
        auto& [whole, opened] = definitions_[place.file];
        if (whole.empty()) {
            whole = definitionsIn(place.file->text, place.file->path);
            opened = openTestSuites(whole, [](const Definition&) { return true; });
        }
        const Definition* part = definitionAt(opened, place);
        return part != nullptr ? part : definitionAt(whole, place);
    }

    bool isOmitted(const std::string& name) const {
        return findBy(omissions_, &Omission::definition, name) != nullptr;
    }

    // A definition that fails only because an earlier one was omitted inherits that one's errors.
    void omit(const Definition& definition, const ProjectFile& file,
              std::vector<Diagnostic> errors) {
        for (const Omission& earlier : omissions_) {
            if (earlier.owner == file.owner && !errors.empty() &&
                earlier.definition != definition.name &&
                definition.mentionsAny({earlier.definition}) &&
                contains(errors[0].message, earlier.definition)) {
                errors = earlier.errors;
                break;
            }
        }
        const Token &first = definition.tokens.front(), &last = definition.tokens.back();
        omissions_.push_back(
            {file.path, definition.name, file.owner, file.use, std::move(errors), first.line,
             last.line, file.text.substr(first.position, last.position + 1 - first.position)});
    }

    const TemplateFiles& given_;
    const Project& project_;
    std::vector<Omission>& omissions_;
    std::map<const ProjectFile*, Definitions> definitions_;
    std::map<const ProjectFile*, std::map<const Definition*, std::string>> edits_;
};

}  // namespace

bool prune(const std::string& errors, FileOwner unit, const TemplateFiles& given, Project& project,
           std::vector<Omission>& omissions) {
    std::vector<Omission> more = omissions;
    Pruner pruner(given, project, more);
    const std::vector<CompileError> found = errorsIn(errors, project);
    std::size_t mended = 0;
    for (const CompileError& error : found) {
        bool isMended = false;
        // Drops the outermost user in the error's trail, as a template that fails for one type may
        // serve another.
        for (auto outer = error.trail.rbegin(); outer != error.trail.rend(); ++outer) {
            const Place& place = *outer;
            const bool mayGo = place.file->owner == unit && (holdsTests(*place.file, project) ||
                                                             isAboutHead(error.message, more));
            if (mayGo && !isMended) isMended = pruner.remove(place, error);
        }
        // An error of the student's own, as in a header, is the cause of those after it.
        if (!isMended && (mended == 0 || unit != FileOwner::Harness)) return false;
        mended += isMended ? 1 : 0;
    }
    if (mended == 0) return false;
    pruner.apply(project);
    omissions = std::move(more);
    return true;
}

}  // namespace assay::cpp
