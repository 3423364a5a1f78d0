#include "author/package.hpp"
#include "author/secrets.hpp"
#include "intake/file_names.hpp"
#include "score/score.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/java/jdk.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

void copyTemplate(const Assignment& assignment, const Rubric& rubric, Language language,
                  const fs::path& kit) {
    const fs::path folder = assignment.root() / Assignment::templateFolder;
    for (const fs::path& file : filesUnder(folder)) {
        const bool isJava = *file.begin() == "java";
        const fs::path name = isJava ? file.lexically_relative("java") : file;
        const bool isDocument =
            !isJava && isOneOf(file.extension().string(), {".md", ".pdf", ".html", ".png"});
        const bool isAssigned = std::ranges::any_of(rubric.problems, [&](const Problem& problem) {
            return problem.fileIn(language) == name;
        });
        const bool inLanguage = isJava == (language == Language::Java);
        if (isClutter(file.string()) || isInBuildFolder(file.string()) ||
            (assignment.given().stubs.contains(name) && !isAssigned))
            continue;
        if (inLanguage || isDocument) copyFile(folder / file, kit / name);
    }
}

std::map<std::string, std::string> workflowValues(Language language, int javaRelease) {
    if (language != Language::Java) return {{"PACKAGE", "g++"}, {"SETUP", "g++ is there already."}};
    const int version = Jdk::versionFor(javaRelease);
    constexpr int oldestInImage = 21;
    return {{"PACKAGE", format("openjdk-{}-jdk-headless", std::max(version, oldestInImage))},
            {"SETUP", format("The runner's own JDK may be too old.\n"
                             "      - uses: actions/setup-java@v5\n"
                             "        with: {{distribution: temurin, java-version: {}}}",
                             version)}};
}

Strings stubsThatScore(Grader& grader, Language language) {
    Strings found;
    for (const Problem& problem : grader.rubric().problems) {
        const Answer stub =
            grader.workshop().assignment.ownAnswer(Assignment::templateFolder, problem, language);
        const ProblemResult result = scoreProblem(problem, stub, grader.examine(problem, stub));
        if (std::ranges::any_of(result.criteria, [](const CriterionResult& criterion) {
                return criterion.score > 0;
            })) {
            found.push_back(problem.fileIn(language) + " earns points as it stands");
        }
    }
    return found;
}

}  // namespace

void writeKit(Grader& grader, const fs::path& folder, Language language) {
    requireEmptyFolder(folder);
    const Workshop& workshop = grader.workshop();
    Rubric rubric = visiblePart(grader.rubric());
    for (Problem& problem : rubric.problems) {
        if (problem.fileIn(language).empty()) {
            throw InputError(
                format("{}: {} has no 'java' file; add one, or leave the problem out with --only",
                       rubric.path.string(), problem.id));
        }
        if (language != Language::Java) problem.javaFile.clear();
    }
    const Checker checker = buildCheckerWithOnly(workshop, grader.checker(), allChecks(rubric));

    const FolderSlot draft(workshop.cache.workFolder());
    const fs::path& kit = draft.path();
    copyTemplate(workshop.assignment, rubric, language, kit);
    writePackage(kit / ".assay", workshop, rubric, checker, {language});
    const auto values = workflowValues(language, rubric.javaRelease);
    for (const auto& [asset, name] : {std::pair{"assay", "assay"},
                                      {"github.yml", ".github/workflows/check.yml"},
                                      {"gitlab.yml", ".gitlab-ci.yml"},
                                      {"gitignore", ".gitignore"},
                                      {"gitattributes", ".gitattributes"}}) {
        writeAsset(fs::path("kit") / asset, kit / name, values);
    }
    copyFile(installation::shared("student.md"), kit / "CHECKING.md");

    Strings secrets = findSecrets(kit, grader, checker);
    append(secrets, stubsThatScore(grader, language));
    if (!secrets.empty()) {
        throw InputError(
            format("no kit was made, because it would give something away. Take this out of {}/, "
                   "the bindings or the visible checks:\n  {}",
                   Assignment::templateFolder, join(secrets, "\n  ")));
    }
    copyFolder(kit, folder);
}

}  // namespace assay
