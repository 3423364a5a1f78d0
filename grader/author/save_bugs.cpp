#include "author/save_bugs.hpp"

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/scope_exit.hpp"

namespace assay {
namespace {

// Each bug costs every student a link and a run of their tests.
constexpr std::size_t mostSaved = 20;

// One from each line first, so that the bugs are spread over the code.
std::vector<CaughtMutant> spreadOver(const Deliverable& tested,
                                     const std::vector<CaughtMutant>& mutants) {
    std::map<std::pair<std::string, int>, int> seen;
    std::vector<std::pair<int, CaughtMutant>> ranked;
    for (const CaughtMutant& one : mutants) {
        if (tested.lists(one.file)) ranked.emplace_back(seen[{one.file, one.mutant.line}]++, one);
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<int, CaughtMutant>::first);
    std::vector<CaughtMutant> chosen;
    for (std::size_t index = 0; index < std::min(ranked.size(), mostSaved); ++index)
        chosen.push_back(ranked[index].second);
    return chosen;
}

std::size_t saveFor(const Problem& problem, Rubric rubric, const GraderOptions& options,
                    const std::vector<CaughtMutant>& mutants) {
    const fs::path home = rubric.folder() / Assignment::checksFolder / problem.id;
    Strings doubtful;
    const AtScopeExit removeRest([&] {
        for (const std::string& check : doubtful) fs::remove_all(home / check);
    });
    const Deliverable& tested =
        findBy(rubric.problems, &Problem::id, problem.testsOf)->deliverables[0];
    for (const auto& [file, mutant] : spreadOver(tested, mutants)) {
        // Students see the name, so it says nothing of the code.
        const std::string check =
            format("bugs/{}-{}", fs::path(file).stem().string(), sha256(mutant.text).substr(0, 4));
        if (fs::exists(home / check)) continue;
        doubtful.push_back(check);
        writeFile(home / check / file, mutant.text);
    }
    if (doubtful.empty()) return 0;

    rubric = withoutTestProblems(rubric);
    findBy(rubric.problems, &Problem::id, problem.id)->criteria = {
        {.id = problem.id + ".new", .checks = doubtful}};
    Grader grader(rubric, options);
    const Problem& trial = *findBy(grader.rubric().problems, &Problem::id, problem.id);
    const Evidence evidence = grader.examine(trial, grader.assignment().referenceAnswer(trial));
    if (!evidence.error.empty()) throw GraderError(evidence.error);
    return std::erase_if(doubtful, [&](const std::string& check) {
        const CheckOutcome* outcome = findBy(evidence.checks, &CheckOutcome::name, check);
        return outcome != nullptr && outcome->verdict == Verdict::Passed;
    });
}

}  // namespace

Rubric withoutTestProblems(Rubric rubric) {
    // The problems themselves stay, so that their files are still known to be the student's.
    for (Problem& problem : rubric.problems) {
        if (!problem.testsOf.empty()) problem.criteria.clear();
    }
    return rubric;
}

Finding saveBugs(const Rubric& rubric, const GraderOptions& options,
                 const std::vector<CaughtMutant>& mutants) {
    Strings saved;
    for (const Problem& problem : rubric.problems) {
        if (problem.testsOf.empty()) continue;
        saved.push_back(format("{} saved in {}/{}/bugs/",
                               countOf(saveFor(problem, rubric, options, mutants), "new bug"),
                               Assignment::checksFolder, problem.id));
    }
    return {join(saved, "; ") + ", each caught by the reference's tests", {}};
}

}  // namespace assay
