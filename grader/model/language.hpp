#pragma once

#include "util/text.hpp"

namespace assay {

/// Each has a row in `languages()`, and nothing else but its toolkit names it.
enum class Language {
    Cpp,
    Java,
    C,
    Other  ///< any that only the course's own commands build and run
};

Strings namesOf(Language /*tag*/);

/// How one file of a program refers to another.
enum class References { ByInclude, ByClassName, ByImport };

/// What it takes to edit an answer, and to build many edits as one. `@` stands for a file's number.
struct Dialect {
    std::string chooser;  ///< the runner's function that picks a site's version
    std::string chooserDeclaration;
    bool declaresBeforeUse = true;
    bool checksFlow = false;  ///< a path without a value, or an unset variable, does not compile
    std::string deadEnd;      ///< a statement after which such a compiler asks for neither
    bool hasReferences = false;
    std::vector<std::pair<std::string, std::string>> widerTypes;  ///< the integer's first
    std::string usualOpening;  ///< what makes the library's names known
};

struct LanguageRow {
    Language language;
    std::string name;       ///< in JSON and on the command line
    std::string title;      ///< in sentences
    Strings sourceEndings;  ///< the usual one first
    Strings headerEndings;
    std::string fileKey;    ///< the rubric's key for an answer of one file; empty if there is none
    std::string standards;  ///< a pattern of what `compile.standard` may be; empty if nothing
    std::string folder;     ///< its place within the template and the reference
    std::string binding;    ///< in testcases/<problem>/
    /// Its toolkit and its folder of runner/. Languages that share one can mix in a project.
    std::string toolkit;
    References references;
    std::string libraryPrefix;    ///< what starts the name of a library class, if they are imported
    std::string countEvasion;     ///< a pattern of the names that can switch the step count off
    std::string launcher = "./";  ///< what is typed before a program's name to run it
    /// What a stub does in place of a function's work, with {} for its name, and the line it needs.
    std::string stubStatement, stubInclude;
    Dialect dialect;
};

/// The first row is the language of the checks, and of a problem that names no file.
const std::vector<LanguageRow>& languages();
const LanguageRow& rowOf(Language language);

/// The first language that has files with this path's ending; null for a file that is not code.
const LanguageRow* languageOfFile(std::string_view path);
bool isHeaderFile(std::string_view path);
inline bool isSourceFile(std::string_view path) {
    return languageOfFile(path) != nullptr && !isHeaderFile(path);
}

/// The program that runs a script with this path's ending; empty if it is no script.
std::string interpreterOf(std::string_view path);
inline bool isScriptName(std::string_view path) { return !interpreterOf(path).empty(); }

}  // namespace assay
