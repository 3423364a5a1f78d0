#include "course/scope.hpp"

#include "course/export/lms_marks.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// A provided file, or the reference, can change a mark without changing any check.
std::string hashOfSources(const Assignment& assignment) {
    Hasher hasher;
    for (const char* folder : {Assignment::templateFolder, Assignment::referenceFolder}) {
        for (const fs::path& file : filesUnder(assignment.root() / folder))
            hasher.add(file.string())
                .add(readIfPresent(assignment.root() / folder / file).value_or(""));
    }
    return hasher.hex();
}

std::string hashOfScoring(const Grader& grader, const Problem& problem,
                          const std::string& sources) {
    Rubric alone = grader.wholeRubric();
    alone.problems = {problem};
    for (const Problem* other : grader.wholeRubric().problemsRequiredBy(problem))
        alone.problems.push_back(*other);
    Hasher hasher;
    for (const Problem& each : alone.problems) hasher.add(grader.checksHash(each));
    return hasher.add({sources, toYaml(alone), grader.provenance().at("assay")})
        .add(criteriaIn(alone))
        .hex()
        .substr(0, 16);
}

}  // namespace

Strings criteriaIn(const Rubric& rubric) {
    Strings ids;
    for (const Problem& problem : rubric.problems) {
        for (const Criterion& criterion : problem.criteria) {
            if (criterion.selected) ids.push_back(criterion.id);
        }
    }
    return ids;
}

Strings stillCovered(const Strings& all, const Rules& earlier) {
    if (!coversOnlyPart(earlier)) return all;
    Strings covered = all;
    std::erase_if(covered, [&](const std::string& id) {
        const ProblemResult* problem =
            findBy(earlier.unanswered, &ProblemResult::id, split(id, ".")[0]);
        if (problem == nullptr) return true;
        const auto wasLeftOut = [&](const CriterionRule& rule) {
            return rule.id.starts_with(problem->id + ".") &&
                   findBy(problem->criteria, &CriterionResult::id, rule.id) == nullptr;
        };
        return findBy(problem->criteria, &CriterionResult::id, id) == nullptr &&
               std::ranges::any_of(earlier.criteria, wasLeftOut);
    });
    return covered;
}

Scope scopeOf(const Grader& grader, const Rules* earlier) {
    Scope scope{grader.rubric()};
    for (const Problem& problem : grader.rubric().problems) scope.selected.push_back(problem.id);
    if (earlier != nullptr) {
        Strings covered = criteriaIn(grader.rubric());
        append(covered, stillCovered(criteriaIn(grader.wholeRubric()), *earlier));
        scope.covered = grader.wholeRubric();
        if (!std::ranges::all_of(criteriaIn(scope.covered),
                                 [&](const std::string& id) { return has(covered, id); }))
            selectOnly(scope.covered, covered);
    }
    const std::string sources = hashOfSources(grader.assignment());
    for (const Problem& problem : scope.covered.problems) {
        const std::string checks = problem.isAllManual() ? "" : grader.checksHash(problem);
        scope.checks[problem.id] = checks.substr(0, 16);
        scope.scoring[problem.id] = hashOfScoring(grader, problem, sources);
    }
    return scope;
}

}  // namespace assay
