#include "assignment/command_files.hpp"
#include "assignment/template_folder.hpp"
#include "author/hidden_cases.hpp"
#include "author/package.hpp"
#include "author/secrets.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// Each problem keeps only its deliverable for that toolkit.
Rubric kitRubric(const Rubric& whole, Language language) {
    Rubric rubric = visiblePart(whole);
    for (Problem& problem : rubric.problems) {
        if (findBy(whole.problems, &Problem::id, problem.id)->isAllManual()) continue;
        std::erase_if(problem.deliverables, [&](const Deliverable& deliverable) {
            return rowOf(deliverable.language).toolkit != rowOf(language).toolkit;
        });
        if (!problem.deliverables.empty()) continue;
        const LanguageRow& row = rowOf(language);
        throw InputError(
            format("{}: {} has no '{}' file; add one, or leave the problem out with --only",
                   rubric.path.string(), problem.id, row.name));
    }
    return rubric;
}

void copyTemplate(const Assignment& assignment, const Rubric& rubric, Language language,
                  const fs::path& kit) {
    const Language usual = languages().front().language;
    for (const std::string& path : pathsIn(assignment, Assignment::templateFolder, usual)) {
        if (isOneOf(fs::path(path).extension().string(), {".md", ".pdf", ".html", ".png"}))
            copyFile(assignment.root() / Assignment::templateFolder / path, kit / path);
    }
    const fs::path home =
        assignment.root() / assignment.homeOf(Assignment::templateFolder, language);
    for (const std::string& path : pathsIn(assignment, Assignment::templateFolder, language)) {
        const bool isAnothersStub = isListed(assignment.rubric(), path) && !isListed(rubric, path);
        if (!isAnothersStub || isHeaderFile(path)) copyFile(home / path, kit / path);
    }
    for (const Problem& problem : rubric.problems) {
        for (const auto& [name, file] : assignment.dataOf(problem))
            copyFile(assignment.root() / file, kit / name);
        if (!problem.hasCommands()) continue;
        for (const std::string& path : toolSettingsIn(assignment, language))
            copyFile(home / path, kit / path);
    }
}

Strings stubsThatScore(Grader& grader, const Rubric& kit) {
    const auto stubOf = [&](const Problem& problem) {
        const Problem* kept = findBy(kit.problems, &Problem::id, problem.id);
        return grader.assignment().ownAnswer(
            Assignment::templateFolder, problem,
            (kept != nullptr ? *kept : problem).deliverables[0].language);
    };
    Strings found;
    for (const Problem& problem : grader.rubric().problems) {
        const ProblemResult result = grader.mark(grader.taskFor(problem, stubOf));
        if (std::ranges::any_of(result.criteria, [](const CriterionResult& criterion) {
                return criterion.score > 0;
            })) {
            found.push_back(result.file + " earns points as it stands");
        }
    }
    return found;
}

}  // namespace

Strings filesOfAssignmentIn(const fs::path& kit) {
    static const Pattern ours(
        R"(\.assay/(?:bin/|lib/|NOTICE|assignment/prepared/.*/).*|\.(?:git|devcontainer/).*|assay|CHECKING\.md)");
    Strings files;
    for (const fs::path& file : filesUnder(kit)) {
        if (!ours.fullMatch(file.string())) files.push_back(file);
    }
    return files;
}

void writeKit(Grader& grader, const fs::path& folder, std::optional<Language> wanted) {
    requireEmptyFolder(folder);
    const std::vector<Problem>& problems = grader.rubric().problems;
    const auto built = std::ranges::find_if_not(problems, &Problem::isAllManual);
    const Language language = wanted.value_or(
        (built != problems.end() ? *built : problems.at(0)).deliverables[0].language);
    const Rubric rubric = kitRubric(grader.rubric(), language);
    const Checker checker = buildCheckerWithOnly(grader.assignment(), grader.machine(),
                                                 grader.checker(), allChecks(rubric));

    const FolderSlot draft(grader.machine().cache().workFolder());
    const fs::path& kit = draft.path();
    copyTemplate(grader.assignment(), rubric, language, kit);
    writePackage(kit / ".assay", grader, rubric, checker);
    const AssetValues values = assetValuesFor(rubric, language);
    for (const auto& [asset, name] : {std::pair{"assay", "assay"},
                                      {"github.yml", ".github/workflows/check.yml"},
                                      {"gitlab.yml", ".gitlab-ci.yml"},
                                      {"devcontainer.json", ".devcontainer/devcontainer.json"},
                                      {"gitignore", ".gitignore"},
                                      {"gitattributes", ".gitattributes"}}) {
        writeAsset(fs::path("kit") / asset, kit / name, values);
    }
    copyFile(installation::shared("student.md"), kit / "CHECKING.md");

    Strings secrets = findSecrets(kit, grader, checker);
    append(secrets, findHiddenCases(kit, grader.assignment(), rubric));
    append(secrets, stubsThatScore(grader, rubric));
    if (!secrets.empty()) {
        throw InputError(
            format("no kit was made, because it would give something away. Take this out of {}/, "
                   "the bindings or the visible checks:\n  {}",
                   Assignment::templateFolder, join(secrets, "\n  ")));
    }
    copyFolder(kit, folder);
}

}  // namespace assay
