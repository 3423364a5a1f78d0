#include "assignment/command_files.hpp"

#include "assignment/template_folder.hpp"
#include "intake/file_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {

Strings toolSettingsIn(const Assignment& assignment, Language language) {
    // Only known settings files are taken, as any other dotfile may be an editor's copy of the
    // solution.
    static const Pattern settings(
        R"((?:[^./][^/]*/)*\.(?:clang-format|clang-tidy|flake8|pylintrc|pycodestyle|editorconfig|coveragerc|)"
        R"(shellcheckrc|rspec|(?:eslintrc|prettierrc|rubocop|ruff|mypy|isort|rustfmt|golangci)(?:\.\w+)?))");
    Strings paths;
    for (const fs::path& file :
         filesUnder(assignment.root() / assignment.homeOf(Assignment::templateFolder, language))) {
        if (settings.fullMatch(file.string())) paths.push_back(file);
    }
    return paths;
}

std::map<std::string, fs::path> givenFilesOf(const Assignment& assignment, const Problem& problem,
                                             Language language) {
    std::map<std::string, fs::path> files = assignment.dataOf(problem);
    Strings paths = pathsIn(assignment, Assignment::templateFolder, language);
    append(paths, toolSettingsIn(assignment, language));
    for (const std::string& path : paths) {
        // The student's version may have another name, and both would then be built.
        if (!isSourceFile(path) || !problem.deliverableIn(language)->lists(path))
            files.emplace(path, assignment.homeOf(Assignment::templateFolder, language) / path);
    }
    return files;
}

bool isGivenTo(const CourseCommand& command, const std::string& path) {
    return std::ranges::any_of(command.with, [&](const std::string& pattern) {
        return path == pattern || path.starts_with(pattern + "/") || matchesGlob(pattern, path);
    });
}

std::map<std::string, fs::path> filesOf(const Assignment& assignment, const Problem& problem,
                                        const CourseCommand& command) {
    const fs::path home = fs::path(Assignment::checksFolder) / problem.id;
    Strings present;
    for (const fs::path& file : filesUnder(assignment.root() / home)) {
        if (*file.begin() != "samples" && !has(file, "__pycache__")) present.push_back(file);
    }
    std::map<std::string, fs::path> files;
    for (const std::string& pattern : command.with) {
        Strings paths = present;
        std::erase_if(
            paths, [&](const std::string& path) { return !isGivenTo({.with = {pattern}}, path); });
        for (const std::string& path : paths) files[path] = home / path;
        if (!paths.empty()) continue;
        refuseLine(assignment.rubric().path, command.position,
                   format("'{}' under 'with' matches no file in {}/; {}", pattern, home.string(),
                          suggest(pattern, present)));
    }
    return files;
}

std::string readForCommand(const fs::path& file) {
    std::string bytes = readFile(file);
    const bool isScript = isScriptName(file.string()) ||
                          lowerCase(file.filename().string()) == "makefile" ||
                          bytes.substr(0, 5).find("#!") != std::string::npos;
    return isScript && (isValidUtf8(bytes) || bytes.starts_with("\xff\xfe"))
               ? decodeText(bytes).text
               : bytes;
}

bool steersTools(const Problem& problem, const std::string& path) {
    for (const Deliverable& asked : problem.deliverables) {
        if (has(asked.files, path)) return false;
    }
    if (isOneOf(baseName(path), {"conftest.py", "sitecustomize.py", "usercustomize.py",
                                 "pytest.ini", "tox.ini", "setup.cfg", "pyproject.toml",
                                 "ruff.toml", "pylintrc", "GNUmakefile", "_clang-format"}))
        return true;
    // `python3 -m` looks in the working folder first.
    return path.ends_with(".py") &&
           isOneOf(fs::path(path).begin()->stem().string(),
                   {"pytest", "_pytest", "pluggy", "unittest", "doctest", "coverage", "flake8",
                    "pylint", "pycodestyle", "pyflakes", "mypy", "black", "ruff"});
}

}  // namespace assay
