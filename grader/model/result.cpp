#include "model/result.hpp"

#include <cmath>

#include "util/format.hpp"
#include "util/json.hpp"
#include "util/lists.hpp"

namespace assay {

bool ProblemResult::hasError() const {
    return findBy(criteria, &CriterionResult::status, Status::Error) != nullptr;
}

bool Result::hasError() const { return std::ranges::any_of(problems, &ProblemResult::hasError); }

Strings Result::errors() const {
    Strings reasons;
    for (const ProblemResult& problem : problems) {
        for (const CriterionResult& criterion : problem.criteria) {
            if (criterion.status == Status::Error) addOnce(reasons, criterion.failure.message);
        }
    }
    return reasons;
}

bool Result::lostPoints() const {
    return std::ranges::any_of(problems, [](const ProblemResult& problem) {
        return std::ranges::any_of(problem.criteria, &CriterionResult::lostPoints);
    });
}

void ProblemResult::addUp() {
    score = maxScore = 0;
    Rational covered;
    for (const CriterionResult& criterion : criteria) {
        score += criterion.score;
        if (!criterion.extraCredit) maxScore += criterion.maxScore;
        if (nearMiss && has(nearMiss->criteria, criterion.id)) covered += criterion.score;
    }
    if (!nearMiss) return;
    // Points given by hand count towards the floor, and those taken by hand are not made up for.
    nearMiss->points = std::max<Rational>(nearMiss->floor - std::max(covered, nearMiss->earned), 0);
    score += nearMiss->points;
}

void Result::addUp() {
    score = maxScore = hiddenPoints = 0;
    for (ProblemResult& problem : problems) {
        problem.addUp();
        score += problem.score;
        maxScore += problem.maxScore;
        hiddenPoints += problem.hiddenPoints;
    }
    for (const Adjustment& adjustment : adjustments) score += adjustment.points;
    score = std::max<Rational>(score, 0);
    if (hasError() && standing == Standing::Graded) standing = Standing::Error;
}

Doubts Result::allFlags() const {
    Doubts all = withheld;
    append(all, flags);
    for (const ProblemResult& problem : problems) {
        for (const Doubt& flag : problem.flags)
            all.push_back({flag.kind, flag.subject, problem.id, flag.details});
    }
    return all;
}

std::string toJson(const Result& result) { return json::write(result, json::indented); }

std::optional<Result> resultFromJson(std::string_view text) { return json::read<Result>(text); }

int degreeOf(const Growth& growth) { return static_cast<int>(std::lround(growth.exponent)); }

std::string growthText(const Growth& growth) {
    if (degreeOf(growth) >= exponentialDegree) {
        return format("steeper than n^{}", exponentialDegree - 1);
    }
    return format("n^{:.1f}", growth.exponent);
}

}  // namespace assay
