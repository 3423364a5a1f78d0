#include "course/mistakes.hpp"

#include <algorithm>
#include "util/enum_names.hpp"

namespace assay {
namespace {

const CriterionResult* smallestFailure(const ProblemResult& problem) {
    // A wrong answer says more than a wrong method, whose call is only the last one measured.
    const auto rank = [](const CriterionResult& criterion) {
        const Failure& failure = criterion.failure;
        return std::tuple(failure.counterexample.empty() || failure.kind == FailureKind::Method,
                          failure.earlierCalls.size(), failure.counterexample.size());
    };
    const CriterionResult* smallest = nullptr;
    for (const CriterionResult& criterion : problem.criteria) {
        const bool failed =
            criterion.status == Status::Failed || criterion.status == Status::Partial;
        const bool explained =
            criterion.failure.kind != FailureKind::None || !problem.obstacle.empty();
        if (failed && explained && criterion.isRequired() &&
            (smallest == nullptr || rank(criterion) < rank(*smallest)))
            smallest = &criterion;
    }
    return smallest;
}

std::string signatureOf(const ProblemResult& problem, const CriterionResult& criterion) {
    const Failure& failure = criterion.failure;
    if (!problem.obstacle.empty()) return problem.obstacle;
    if (criterion.growth)
        return criterion.id +
               std::to_string(std::min(degreeOf(*criterion.growth), exponentialDegree));
    if (failure.counterexample.empty()) return criterion.id;
    return failure.counterexample + "\n" +
           (failure.kind == FailureKind::WrongAnswer ? failure.message : nameOf(failure.kind));
}

}  // namespace

std::vector<Mistake> commonMistakes(const std::vector<Result>& results) {
    std::vector<Mistake> mistakes;
    std::map<std::string, std::size_t> indexOf;
    for (const Result& result : results) {
        for (const ProblemResult& problem : result.problems) {
            const CriterionResult* criterion =
                problem.file.empty() ? nullptr : smallestFailure(problem);
            if (criterion == nullptr) continue;
            const auto [entry, isNew] = indexOf.emplace(
                problem.id + "\n" + signatureOf(problem, *criterion), mistakes.size());
            if (isNew) mistakes.push_back({&problem, criterion, {}});
            mistakes[entry->second].students.push_back(&result);
        }
    }
    std::ranges::stable_sort(mistakes, std::greater(),
                             [](const Mistake& mistake) { return mistake.students.size(); });
    return mistakes;
}

std::string verbPhraseOf(const Mistake& mistake) {
    const Failure& failure = mistake.example->failure;
    const std::string ending = mistake.students.size() == 1 ? "s" : "";
    if (!mistake.problem->obstacle.empty()) return "hand" + ending + " in code that cannot run";
    if (failure.counterexample.empty() || failure.kind == FailureKind::Method)
        return "miss" + std::string(ending.empty() ? "" : "es") + " “" + mistake.example->title +
               "”";
    return failure.actual.empty() || failure.actual.size() > 40
               ? "fail" + ending + " on"
               : "return" + ending + " " + failure.actual + " for";
}

}  // namespace assay
