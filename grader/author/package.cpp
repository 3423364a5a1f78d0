#include "author/package.hpp"

#include <iostream>

#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

bool isInKit(const Criterion& criterion) {
    return criterion.visibility == Visibility::Visible && !criterion.manual;
}

// A hidden prerequisite cannot be checked in a kit, but those that it needs in turn can.
void addKitPrerequisites(const Problem& problem, const Criterion& criterion, Strings& ids) {
    for (const std::string& id : criterion.prerequisites) {
        const Criterion& needed = *findBy(problem.criteria, &Criterion::id, id);
        if (isInKit(needed)) {
            addOnce(ids, id);
        } else {
            addKitPrerequisites(problem, needed, ids);
        }
    }
}

void copyBinding(const Assignment& assignment, const std::vector<fs::path>& files,
                 const fs::path& target) {
    for (const fs::path& file : files) {
        if (*file.begin() != Assignment::checksFolder &&
            *file.begin() != Assignment::templateFolder) {
            throw InputError(format(
                "a binding includes {}, which cannot be handed out; move what it needs to {}/",
                file.string(), Assignment::checksFolder));
        }
        copyFile(assignment.root() / file, target / file);
    }
}

void copyCalibration(const fs::path& from, const fs::path& to) {
    auto evidence = json::read<Evidence>(readFile(from)).value();
    if (const auto* faulty = findBy(evidence.checks, &CheckOutcome::verdict, Verdict::Error)) {
        throw GraderError(faulty->failure.message + "; see `assay verify`");
    }
    evidence.provenance.clear();
    writeFile(to, json::write(evidence));
}

}  // namespace

Rubric visiblePart(Rubric rubric) {
    const std::uint64_t practiceSeed =
        Hasher().add("practice").add(rubric.title).number() % 1'000'000'000;
    rubric.seed = practiceSeed + (practiceSeed == rubric.seed ? 1 : 0);
    for (Problem& problem : rubric.problems) {
        const Problem whole = problem;
        for (Criterion& criterion : problem.criteria) {
            Strings prerequisites;
            addKitPrerequisites(whole, criterion, prerequisites);
            criterion.prerequisites = prerequisites;
            if (!isInKit(criterion) && !criterion.extraCredit)
                problem.hiddenPoints += criterion.points;
        }
        std::erase_if(problem.criteria, std::not_fn(isInKit));
    }
    return rubric;
}

Strings allChecks(const Rubric& rubric) {
    Strings names;
    for (const Problem& problem : rubric.problems) append(names, problem.checks());
    return names;
}

void writeAsset(const fs::path& asset, const fs::path& target,
                const std::map<std::string, std::string>& values) {
    std::string text = readFile(installation::shared("assets" / asset));
    for (const auto& [name, value] : values) text = replaceAll(text, format("@{}@", name), value);
    writeFile(target, text);
    if (text.starts_with("#!")) makeExecutable(target);
}

void writePackage(const fs::path& folder, const Workshop& workshop, const Rubric& rubric,
                  const Checker& checker, const std::vector<Language>& languages) {
    copyFile(installation::library("assay-kit"), folder / "bin/assay");
    copyFile(installation::jail(), folder / "lib/assay/assay-jail");
    writeFile(folder / "NOTICE", readFile(installation::shared("LICENSE")) + "\n" +
                                     readFile(installation::shared("assets/NOTICE")));

    const Assignment& assignment = workshop.assignment;
    const fs::path target = folder / "assignment";
    writeFile(target / "rubric.yaml", toYaml(rubric));
    copyFile(checker.program, target / Assignment::preparedFolder / "checker");
    Examiner examiner(workshop, checker, rubric.seed);
    for (const Language language : languages) {
        const fs::path runner = fs::path("runner") / nameOf(language);
        copyFolder(installation::library(runner), folder / "lib/assay" / runner);
        for (const Problem& problem : rubric.problems) {
            if (problem.fileIn(language).empty()) continue;
            const fs::path stub = Assignment::folderFor(Assignment::templateFolder, language) /
                                  problem.fileIn(language);
            if (fs::exists(assignment.root() / stub))
                copyFile(assignment.root() / stub, target / stub);
            if (language == Language::Java && languages.size() > 1 && !findProgram("javac")) {
                std::cerr << format(
                    "There is no JDK here, so Java answers to {} get the step budgets of the C++ "
                    "reference.\n",
                    problem.id);
                copyBinding(assignment, {assignment.bindingOf(problem, language)}, target);
                continue;
            }
            copyBinding(assignment, examiner.toolkit(language).bindingFiles(problem), target);
            copyCalibration(examiner.calibrationFile(problem, language),
                            target / Examiner::preparedCalibration(problem, language));
        }
    }
    if (!has(languages, Language::Cpp)) return;
    copyFolder(installation::library("include"), folder / "lib/assay/include");
    for (const auto& [name, text] : assignment.given().provided)
        writeFile(target / Assignment::templateFolder / name, text);
}

}  // namespace assay
