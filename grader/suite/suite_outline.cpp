#include "suite/suite_outline.hpp"

#include <utility>

#include "util/files.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// As the compiler finds it: beside the file, or else from the top of the checks' folder.
const ProjectFile* fileNamedBy(const Include& include, const ProjectFile& from,
                               const std::vector<ProjectFile>& suite) {
    const fs::path path = from.path;
    for (const fs::path& folder : {path.parent_path(), *path.begin()}) {
        const std::string named = (folder / include.name).lexically_normal();
        if (const ProjectFile* file = findBy(suite, &ProjectFile::path, named)) return file;
    }
    return nullptr;
}

std::vector<const ProjectFile*> withIncluded(std::vector<const ProjectFile*> files,
                                             const std::vector<ProjectFile>& suite) {
    for (std::size_t next = 0; next < files.size(); ++next) {
        for (const Include& include : includesOf(files[next]->text)) {
            if (const ProjectFile* file = fileNamedBy(include, *files[next], suite))
                addOnce(files, file);
        }
    }
    return files;
}

bool encloses(const Definition& definition, const std::string& file, std::size_t position) {
    return definition.file == file && definition.kind != Definition::Kind::Macro &&
           definition.tokens.front().position < position &&
           position < definition.tokens.back().position;
}

// Names, with any arguments, that stand for whole definitions: nothing ends them, and they make a
// test or come just before one.
std::vector<Definition> bareMacroUses(const ProjectFile& file, const std::vector<Location>& tests) {
    const Definition all{.tokens = tokenize(file.text).code};
    const std::vector<Token>& tokens = all.tokens;
    const auto hasTest = [&](int firstLine, int lastLine) {
        return std::ranges::any_of(tests, [&](const Location& test) {
            return test.file == file.path && firstLine <= test.line && test.line <= lastLine;
        });
    };
    std::vector<Definition> uses, run;
    for (std::size_t at = 0, afterUse = 0; at < tokens.size(); ++at) {
        if (at != afterUse) run.clear();
        if (!tokens[at].isName() || (at != afterUse && !isOneOf(all.at(at - 1), {";", "{", "}"})))
            continue;
        const bool hasArguments = all.at(at + 1) == "(";
        const std::size_t last =
            hasArguments ? std::min(all.closing(at + 1), tokens.size() - 1) : at;
        const Token* next = last + 1 < tokens.size() ? &tokens[last + 1] : nullptr;
        const bool endsLine = next == nullptr || next->line > tokens[last].line;
        if (next != nullptr && next->text != "}" && (!next->isName() || next->text == "try"))
            continue;
        if (!hasArguments && !endsLine) continue;
        run.push_back({Definition::Kind::Check,
                       tokens[at].text,
                       file.path,
                       {tokens.begin() + at, tokens.begin() + last + 1},
                       1});
        if (hasTest(tokens[at].line,
                    next != nullptr && next->isName() ? next->line : tokens[last].line))
            append(uses, std::exchange(run, {}));
        at = last;
        afterUse = last + 1;
    }
    return uses;
}

// Only the first and the last token of a definition say where it is.
void putInside(Definition& definition, const std::vector<Token>& tokens) {
    definition.tokens.insert(definition.tokens.end() - 1, tokens.begin(), tokens.end());
}

std::vector<Definition> outlineFile(const ProjectFile& file, const std::vector<Location>& tests,
                                    const std::function<bool(const Definition&)>& mayOpen) {
    const std::vector<Definition> uses = bareMacroUses(file, tests);
    std::string rest = file.text;
    for (const Definition& use : uses) {
        for (const Token& token : use.tokens)
            rest.replace(token.position, token.text.size(), token.blanked());
    }
    std::vector<Definition> definitions = openTestSuites(definitionsIn(rest, file.path), mayOpen);
    for (const Definition& use : uses) {
        const auto around = std::ranges::find_if(definitions, [&](const Definition& definition) {
            return encloses(definition, file.path, use.tokens[0].position);
        });
        if (around == definitions.end()) {
            definitions.push_back(use);
        } else {
            putInside(*around, use.tokens);
        }
    }
    return definitions;
}

}  // namespace

std::vector<Definition> outlineSuite(const std::vector<ProjectFile>& suite,
                                     const std::vector<Location>& tests,
                                     const std::function<bool(const Definition&)>& mayOpen) {
    std::vector<Definition> all;
    std::set<std::string> tables;
    for (const ProjectFile& file : suite) {
        std::vector<Definition> definitions = outlineFile(file, tests, mayOpen);
        for (const Include& include : includesOf(file.text)) {
            const ProjectFile* included = fileNamedBy(include, file, suite);
            for (Definition& definition : definitions) {
                if (included == nullptr || !encloses(definition, file.path, include.position))
                    continue;
                for (const ProjectFile* table : withIncluded({included}, suite)) {
                    putInside(definition, tokenize(table->text).code);
                    if (findBy(tests, &Location::file, table->path) == nullptr)
                        tables.insert(table->path);
                }
            }
        }
        append(all, definitions);
    }
    std::erase_if(all,
                  [&](const Definition& definition) { return tables.contains(definition.file); });
    return all;
}

void dropUnincluded(std::vector<ProjectFile>& suite) {
    std::vector<const ProjectFile*> compiled;
    for (const ProjectFile& file : suite) {
        if (file.use == Use::Compiled) compiled.push_back(&file);
    }
    std::set<std::string> kept;
    for (const ProjectFile* file : withIncluded(compiled, suite)) kept.insert(file->path);
    std::erase_if(suite, [&](const ProjectFile& file) { return !kept.contains(file.path); });
}

}  // namespace assay
