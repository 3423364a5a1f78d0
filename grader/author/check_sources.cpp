#include "author/check_sources.hpp"

#include "suite/suite_files.hpp"
#include "util/lists.hpp"

namespace assay {

std::vector<fs::path> filesOfSuites(const Assignment& assignment) {
    std::vector<fs::path> files;
    for (const Problem& problem : assignment.rubric().problems) {
        for (const ProjectFile& file : suiteFilesOf(assignment, problem)) addOnce(files, file.path);
    }
    return files;
}

std::vector<fs::path> filesOfChecks(const Checker& checker) {
    std::vector<fs::path> files;
    for (const CheckerPart& part : checker.parts) {
        if (*part.source.begin() != Assignment::checksFolder) continue;
        for (const fs::path& file : part.files) addOnce(files, file);
    }
    return files;
}

std::vector<Definition> definitionsIn(const Assignment& assignment,
                                      const std::vector<fs::path>& files) {
    std::vector<Definition> definitions;
    for (const fs::path& file : files)
        append(definitions, definitionsIn(assignment.textOf(file), file));
    return definitions;
}

}  // namespace assay
