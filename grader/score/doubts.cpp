#include "score/doubts.hpp"

#include "score/score.hpp"
#include "source/main_setup.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

bool mayComeOfMissingSetup(const CriterionResult& criterion) {
    const FailureKind kind = criterion.failure.kind;
    return criterion.lostPoints() && kind != FailureKind::None && kind != FailureKind::Interface &&
           kind < FailureKind::Layout;
}

void doubtMain(const Problem& problem, const Answer& answer, ProblemResult& result) {
    const auto setup = setupThatIsMissed(problem, answer, result);
    if (!setup) return;
    const std::string name = printableLine(shorten(setup->message, 80));
    result.advice.push_back(
        {setup->location,
         format("your main is not run in grading, so it never sets up {}. Do that where {} is "
                "declared, or in the function that is called.",
                name, name)});
    result.flags.push_back(
        format("may fail only because main, which sets up {}, is not run", name));
    for (CriterionResult& criterion : result.criteria) {
        if (mayComeOfMissingSetup(criterion)) criterion.hint.clear();
    }
}

}  // namespace

std::optional<Diagnostic> setupThatIsMissed(const Problem& problem, const Answer& answer,
                                            const ProblemResult& result) {
    const auto failed = std::ranges::find_if(result.criteria, mayComeOfMissingSetup);
    if (problem.program || failed == result.criteria.end()) return std::nullopt;
    return findSetupInMain(answer, failed->failure.kind == FailureKind::LeftoverState
                                       ? Resets::Counted
                                       : Resets::Ignored);
}

std::string unbuiltFlag(const ProblemResult& result) {
    return result.obstacle.empty() || contains(result.obstacle, "compile")
               ? "gets no points, because it does not compile"
               : "gets no points, because the checks cannot call it";
}

bool restsOnSomeCases(const ProblemResult& result) {
    return std::ranges::any_of(result.criteria, &CriterionResult::restsOnSomeCases) ||
           (result.nearMiss && result.nearMiss->skippedCases > 0);
}

void doubtSkippedCases(ProblemResult& result) {
    if (!restsOnSomeCases(result)) return;
    addOnce(result.notes,
            "The code takes far more steps than it needs. Does it fill a huge table on every call, "
            "or repeat work?");
    addOnce(result.flags, "some cases did not run, as its calls are so costly");
}

void raiseDoubts(const Problem& problem, const Answer& answer, ProblemResult& result) {
    const bool earnsAny = std::ranges::any_of(
        result.criteria, [](const CriterionResult& criterion) { return criterion.score > 0; });
    const bool isBroken = !result.obstacle.empty() || !result.diagnostics.empty();
    if (isBroken && !earnsAny && !findObstacle(problem, answer))
        result.flags.push_back(unbuiltFlag(result));
    doubtMain(problem, answer, result);
    doubtSkippedCases(result);
}

}  // namespace assay
