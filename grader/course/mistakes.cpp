#include "course/mistakes.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "util/enum_names.hpp"

namespace assay {
namespace {

bool isMistake(const ProblemResult& problem, const CriterionResult& criterion) {
    const bool failed = criterion.status == Status::Failed || criterion.status == Status::Partial;
    const bool explained = criterion.failure.kind != FailureKind::None || !problem.obstacle.empty();
    return failed && explained && criterion.isRequired() && criterion.markedFor.empty();
}

// A wrong answer says more than a wrong method, and an input that may be shown more than another.
auto rankOf(const CriterionResult& criterion) {
    const Failure& failure = criterion.failure;
    return std::tuple(!failsOnInput(criterion), criterion.visibility != Visibility::Visible,
                      failure.earlierCalls.size(), failure.commonCall().size());
}

std::string signatureOf(const ProblemResult& problem, const CriterionResult& criterion) {
    const Failure& failure = criterion.failure;
    if (!problem.obstacle.empty()) return problem.obstacle;
    if (failsOnInput(criterion))
        return failure.commonCall() + "\n" +
               (failure.kind == FailureKind::WrongAnswer ? failure.message : nameOf(failure.kind));
    if (criterion.analysis && criterion.analysis->statedBound.empty()) return criterion.id;
    if (criterion.growth)
        return criterion.id + "\n" +
               std::to_string(std::min(degreeOf(*criterion.growth), exponentialDegree));
    return criterion.id;
}

// One bug fails several criteria, each on an input of its own.
void keepSmallestOfAlike(std::vector<Mistake>& mistakes) {
    const auto isOnInput = [](const Mistake& mistake) {
        return mistake.example != nullptr && failsOnInput(*mistake.example);
    };
    std::map<std::tuple<std::string, std::vector<const Result*>, FailureKind, int>, Mistake*> alike;
    for (Mistake& mistake : mistakes) {
        if (!isOnInput(mistake)) continue;
        const Failure& failure = mistake.example->failure;
        // A wrong answer is placed at its assertion, and the others where the code stopped.
        const int line = failure.kind == FailureKind::WrongAnswer ? 0 : failure.location.line;
        const auto [entry, isNew] = alike.try_emplace(
            {mistake.problem->id, mistake.students, failure.kind, line}, &mistake);
        if (isNew) continue;
        Mistake& kept = *entry->second;
        if (rankOf(*mistake.example) < rankOf(*kept.example)) {
            std::swap(kept, mistake);
            kept.others = mistake.others;
        }
        kept.others.push_back(mistake.example);
        mistake.students.clear();
    }
    std::erase_if(mistakes, [](const Mistake& mistake) { return mistake.students.empty(); });
}

}  // namespace

bool failsOnInput(const CriterionResult& criterion) {
    const Failure& failure = criterion.failure;
    return !failure.counterexample.empty() && failure.kind != FailureKind::Method &&
           failure.kind != FailureKind::Growth;
}

const CriterionResult* smallestFailure(const ProblemResult& problem) {
    const CriterionResult* smallest = nullptr;
    for (const CriterionResult& criterion : problem.criteria) {
        if (isMistake(problem, criterion) &&
            (smallest == nullptr || rankOf(criterion) < rankOf(*smallest)))
            smallest = &criterion;
    }
    return smallest;
}

std::vector<Mistake> commonMistakes(const std::vector<const Result*>& results) {
    std::vector<Mistake> mistakes;
    std::map<std::string, std::size_t> indexOf;
    const auto count = [&](const Result* result, const Mistake& made) {
        const auto [entry, isNew] = indexOf.emplace(made.signature, mistakes.size());
        if (isNew) mistakes.push_back(made);
        Mistake& mistake = mistakes[entry->second];
        if (made.example != nullptr && rankOf(*made.example) < rankOf(*mistake.example))
            std::tie(mistake.problem, mistake.example) = std::pair(made.problem, made.example);
        if (mistake.students.empty() || mistake.students.back() != result)
            mistake.students.push_back(result);
    };
    for (const Result* result : results) {
        for (const ProblemResult& problem : result->problems) {
            if (problem.file.empty()) continue;
            for (const CriterionResult& criterion : problem.criteria) {
                if (isMistake(problem, criterion))
                    count(result,
                          {join({"failure", problem.id, signatureOf(problem, criterion)}, "\n"),
                           &problem, &criterion});
            }
            if (problem.nearMiss && !problem.nearMiss->edit.empty())
                count(result, {join({"edit", problem.id, problem.nearMiss->edit}, "\n"), &problem});
        }
    }
    keepSmallestOfAlike(mistakes);
    std::ranges::stable_sort(mistakes, std::greater(),
                             [](const Mistake& mistake) { return mistake.students.size(); });
    return mistakes;
}

std::string verbPhraseOf(const Mistake& mistake) {
    const bool isOne = mistake.students.size() == 1;
    const std::string ending = isOne ? "s" : "";
    if (mistake.example == nullptr) return isOne ? "is one edit from right" : "need the same edit";
    const Failure& failure = mistake.example->failure;
    if (!mistake.problem->obstacle.empty()) return "hand" + ending + " in code that cannot run";
    if (!failsOnInput(*mistake.example))
        return (isOne ? "misses “" : "miss “") + mistake.example->title + "”";
    return failure.actual.empty() || failure.actual.size() > 40
               ? "fail" + ending + " on"
               : "return" + ending + " " + failure.actual + " for";
}

}  // namespace assay
