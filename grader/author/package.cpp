#include "author/package.hpp"
#include "harness/cases/generated_cases.hpp"

#include <iostream>

#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// The faulty versions that grade a student's tests would give the solution away.
bool isInKit(const Rubric& rubric, const Criterion& criterion) {
    const std::string problem = criterion.id.substr(0, criterion.id.find('.'));
    return criterion.visibility == Visibility::Visible && !criterion.manual &&
           findBy(rubric.problems, &Problem::id, problem)->testsOf.empty();
}

// A hidden prerequisite cannot be checked in a kit, but those that it needs in turn can.
void addKitPrerequisites(const Rubric& rubric, const Criterion& criterion, Strings& ids) {
    for (const std::string& id : criterion.prerequisites) {
        const Criterion* needed = rubric.criterion(id);
        if (needed == nullptr) continue;  // Its problem is left out.
        if (isInKit(rubric, *needed)) {
            addOnce(ids, id);
        } else {
            addKitPrerequisites(rubric, *needed, ids);
        }
    }
}

void copyGivenFiles(const Assignment& assignment, const Problem& problem,
                    const Deliverable& deliverable, const fs::path& target) {
    const fs::path home = assignment.homeOf(Assignment::templateFolder, deliverable.language);
    for (const auto& [path, text] : assignment.given(deliverable).provided)
        writeFile(target / home / path, text);
    for (const auto& [path, text] : assignment.given(deliverable).stubs) {
        if (deliverable.lists(path) && fs::exists(assignment.root() / home / path))
            copyFile(assignment.root() / home / path, target / home / path);
    }
    const bool hidesAny = std::ranges::any_of(problem.criteria, [](const Criterion& one) {
        return one.visibility != Visibility::Visible;
    });
    for (const auto& [name, file] :
         assignment.dataOf(problem, hidesAny ? Visibility::Hidden : Visibility::Visible))
        copyFile(assignment.root() / file, target / file);
}

}  // namespace

Rubric visiblePart(Rubric rubric) {
    const std::uint64_t practiceSeed =
        Hasher().add("practice").add(rubric.title).number() % 1'000'000'000;
    rubric.seed = practiceSeed + (practiceSeed == rubric.seed ? 1 : 0);
    const Rubric whole = rubric;
    for (Problem& problem : rubric.problems) {
        for (Criterion& criterion : problem.criteria) {
            Strings prerequisites;
            addKitPrerequisites(whole, criterion, prerequisites);
            criterion.prerequisites = prerequisites;
            std::erase_if(criterion.hintPrerequisites, [&](const std::string& id) {
                const Criterion* needed = whole.criterion(id);
                return needed == nullptr || !isInKit(whole, *needed);
            });
            if (!isInKit(whole, criterion) && !criterion.extraCredit)
                problem.hiddenPoints += criterion.points;
        }
        // A kit drops a manual problem's criteria. Its globs would then turn the provided files
        // that they match into stubs, so they are replaced by `everyFile`.
        for (Deliverable& asked : problem.deliverables) {
            if (problem.isAllManual() && std::erase_if(asked.files, isGlob) > 0)
                asked.files.emplace_back(everyFile);
        }
        std::erase_if(problem.criteria,
                      [&](const Criterion& criterion) { return !isInKit(whole, criterion); });
        problem.testsOf.clear();
        problem.nearMissShare = 0;
        if (problem.program && !has(problem.checks(), generatedCheck))
            problem.program->input.clear();
    }
    return rubric;
}

Strings allChecks(const Rubric& rubric) {
    Strings names;
    for (const Problem& problem : rubric.problems) append(names, problem.checks());
    return names;
}

void writeAsset(const fs::path& asset, const fs::path& target, const AssetValues& values) {
    std::string text = readFile(installation::shared("assets" / asset));
    for (const auto& [name, value] : values) text = replaceAll(text, format("@{}@", name), value);
    writeFile(target, text);
    if (text.starts_with("#!")) makeExecutable(target);
}

void writePackage(const fs::path& folder, Grader& grader, const Rubric& rubric,
                  const Checker& checker) {
    copyFile(installation::library("assay-kit"), folder / "bin/assay");
    copyFile(installation::jail(), folder / "lib/assay/assay-jail");
    writeFile(folder / "NOTICE", readFile(installation::shared("LICENSE")) + "\n" +
                                     readFile(installation::shared("assets/NOTICE")));
    for (const Problem& problem : rubric.problems) {
        for (const Deliverable& deliverable : problem.deliverables) {
            for (const std::string& part : toolkitRowOf(deliverable.language).libraryFolders) {
                if (!fs::exists(folder / "lib/assay" / part))
                    copyFolder(installation::library(part), folder / "lib/assay" / part);
            }
        }
    }
    writePreparedAssignment(folder / "assignment", grader, rubric, checker);
}

void writePreparedAssignment(const fs::path& target, Grader& grader, const Rubric& rubric,
                             const Checker& checker) {
    const Assignment& assignment = grader.assignment();
    writeFile(target / "rubric.yaml", toYaml(rubric));
    fs::create_directories(target / Assignment::preparedFolder);
    Examiner examiner({assignment, grader.machine(), grader.toolkits(), checker}, rubric.seed);
    for (const Problem& problem : rubric.problems) {
        for (const Deliverable& deliverable : problem.deliverables) {
            const Language language = deliverable.language;
            const ToolkitRow& toolkit = toolkitRowOf(language);
            copyGivenFiles(assignment, problem, deliverable, target);
            const Language first = problem.deliverables[0].language;
            if (language == first || findProgram(toolkit.compiler(grader.machine().cxx()))) {
                examiner.pack(problem, language, target);
                continue;
            }
            std::cerr << format(
                "There is no compiler for {0} here, so {0} answers to {1} get the step budgets of "
                "the {2} reference.\n",
                rowOf(language).title, problem.id, rowOf(first).title);
            const fs::path binding = Assignment::bindingOf(problem, language);
            if (fs::exists(assignment.root() / binding))
                copyFile(assignment.root() / binding, target / binding);
        }
    }
    // Where every check is hidden: an empty folder would be lost in a copy.
    if (fs::is_empty(target / Assignment::preparedFolder))
        writeFile(target / Assignment::preparedFolder / "no_checks", "");
}

}  // namespace assay
