#include "assignment/template_folder.hpp"

#include "intake/file_names.hpp"
#include "rubric/yaml_file.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

Strings matching(const std::string& glob, Strings paths) {
    std::erase_if(paths, [&](const std::string& path) { return !matchesGlob(glob, path); });
    return paths;
}

void checkFilesOf(const Assignment& assignment, const Problem& problem, YamlFile& file) {
    const Deliverable& asked = problem.deliverables[0];
    const Strings solved = pathsIn(assignment, Assignment::referenceFolder, asked.language);
    const Strings given = pathsIn(assignment, Assignment::templateFolder, asked.language);
    const std::string home =
        assignment.homeOf(Assignment::referenceFolder, asked.language).string();
    for (const std::string& listed : asked.files) {
        // Stored answers can do without a reference, and a glob may be for another language.
        const auto isAsked = [&](const std::string& path) { return asked.lists(path); };
        if (problem.program && (isGlob(listed) || std::ranges::none_of(solved, isAsked))) continue;
        const bool mayBeGiven = isGlob(listed) || isHeaderFile(listed);
        if (!matching(listed, solved).empty() || (mayBeGiven && !matching(listed, given).empty()))
            continue;
        if (isGlob(listed)) {
            file.fault(asked.position,
                       format("'{}' matches no file in {}/ or {}/; correct it, or remove it",
                              listed, home, Assignment::templateFolder));
        } else if (languageOfFile(listed) != nullptr ||
                   (asked.language == Language::Other && isScriptName(listed))) {
            file.fault(asked.position, format("{}/{} is missing; write it, or correct this: {}",
                                              home, listed, suggest(listed, solved)));
        }
    }
    for (const std::string& swapped : problem.useReference) {
        const auto isOneOfFiles = [&](const Deliverable& one) {
            return std::ranges::any_of(
                matching(swapped, pathsIn(assignment, Assignment::referenceFolder, one.language)),
                [&](const std::string& path) { return one.lists(path); });
        };
        if (std::ranges::any_of(problem.deliverables, isOneOfFiles)) continue;
        file.fault(problem.useReferencePosition,
                   format("'{}' must be under 'files', and in {}/; {}", swapped, home,
                          suggest(swapped, solved)));
    }
}

}  // namespace

Strings pathsIn(const Assignment& assignment, const char* folder, Language language) {
    const std::string home = (assignment.homeOf(folder, language) / "").string();
    Strings paths;
    for (const fs::path& file : assignment.files()) {
        if (!file.string().starts_with(home)) continue;
        const std::string path = file.string().substr(home.size());
        const auto isItsFolder = [&](const LanguageRow& row) {
            return !row.folder.empty() && path.starts_with(row.folder + "/");
        };
        if (isClutter(path) || (isInBuildFolder(path) && !isListed(assignment.rubric(), path)) ||
            (rowOf(language).folder.empty() && std::ranges::any_of(languages(), isItsFolder)))
            continue;
        paths.push_back(path);
    }
    return paths;
}

bool isListed(const Rubric& rubric, const std::string& path) {
    return std::ranges::any_of(rubric.problems, [&](const Problem& problem) {
        // A problem that only a person marks may look at anything, provided files too.
        const auto lists = [&](const Deliverable& one) {
            const bool looksAtAll =
                problem.isAllManual() || (problem.criteria.empty() && has(one.files, everyFile));
            return looksAtAll ? has(one.files, path) : one.lists(path);
        };
        return std::ranges::any_of(problem.deliverables, lists);
    });
}

TemplateFiles readTemplate(const Assignment& assignment, const Deliverable& deliverable) {
    const LanguageRow& row = rowOf(deliverable.language);
    const fs::path home = assignment.homeOf(Assignment::templateFolder, row.language);
    TemplateFiles given;
    for (const std::string& path : pathsIn(assignment, Assignment::templateFolder, row.language)) {
        const LanguageRow* language = languageOfFile(path);
        const bool isStub = isListed(assignment.rubric(), path);
        // A header that students write for another problem is needed here too, so it is provided.
        const bool isOurs = !isStub || (isHeaderFile(path) && !deliverable.lists(path));
        if (isOurs && language != nullptr && language->toolkit == row.toolkit) {
            given.provided[path] = assignment.textOf(home / path);
            if (isStub) given.ownedElsewhere.insert(path);
        } else if (isStub) {
            given.stubs[path] = assignment.textOf(home / path);
        } else {
            given.others.insert(path);
        }
    }
    // A listed file with no stub gets an empty one, so that it is not mistaken for another file.
    for (const Problem& problem : assignment.rubric().problems) {
        for (const Deliverable& other : problem.deliverables) {
            for (const std::string& path : other.files) {
                if (!isGlob(path) && !given.provided.contains(path)) given.stubs.try_emplace(path);
            }
        }
    }
    return given;
}

void checkListedFiles(const Assignment& assignment) {
    std::optional<YamlFile> file;
    for (const Problem& problem : assignment.rubric().problems) {
        if (problem.isAllManual()) continue;
        if (!file) file.emplace(assignment.rubric().path);
        checkFilesOf(assignment, problem, *file);
    }
    if (file) file->throwFaults();
}

}  // namespace assay
