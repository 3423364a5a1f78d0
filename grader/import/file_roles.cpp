#include "import/file_roles.hpp"

#include "intake/file_names.hpp"
#include "source/lexer.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::importing {

bool isCode(const std::string& path) {
    return languageOfFile(path) != nullptr || isScriptName(path);
}

bool isInTestFolder(const std::string& path) {
    static const Pattern folder(
        R"((?i)(?:^|/)(?:\w+[-_])?(?:unit)?test(?:s|ing)?(?:[-_](?:framework|hidden|secret|private|public|visible))?/)");
    return static_cast<bool>(folder.search(path));
}

bool isNamedAsTest(const std::string& path) {
    static const Pattern name(
        R"((?:^|[-_/])(?:unit|run|conf)?[Tt]est(?:s|er|lib|utils?|helpers?)?[-_.\dA-Z]|[a-z]Test(?:s|er)?\.)");
    return isInTestFolder(path) || name.search(path);
}

bool isNamedAsSolution(const std::string& path) {
    static const Pattern word(
        R"((?i)(?:^|[^a-z])(?:solutions?|soln?|ref|reference|oracle|golden|answers?|staff|instructor)(?:[^a-z]|$))");
    return isCode(path) && word.search(path);
}

bool isMakefile(const std::string& path) {
    return isOneOf(lowerCase(baseName(path)), {"makefile", "gnumakefile"});
}

bool isCMakeFile(const std::string& path) { return baseName(path) == "CMakeLists.txt"; }

std::set<std::string> wordsIn(const std::string& text) {
    static const Pattern word(R"([\w\x80-\xff]+)");
    std::set<std::string> words;
    for (const Match& match : word.searchAll(text)) words.insert(match[0]);
    return words;
}

bool isIncludedBy(const std::string& text, const std::string& path) {
    return std::ranges::any_of(includesOf(text), [&](const Include& include) {
        return baseName(include.name) == baseName(path);
    });
}

bool refersTo(const std::string& script, const std::string& path) {
    static const Pattern import(
        R"((?m)^[ \t]*(?:from\s+\S+\s+import\s*\([^)]*|(?:from|import)[ \t][^#\n]*)|(?:import_module|__import__|run_module|require)\(.*)");
    const fs::path file = path;
    const bool isPackage = file.stem() == "__init__";
    if (!isPackage &&
        Pattern(R"((?:^|[^\w-]))" + Pattern::literal(baseName(path)) + R"(\b)").search(script))
        return true;
    const std::string module = isPackage ? file.parent_path().filename() : file.stem();
    return std::ranges::any_of(import.searchAll(script), [&](const Match& match) {
        return wordsIn(match[0]).contains(module);
    });
}

}  // namespace assay::importing
