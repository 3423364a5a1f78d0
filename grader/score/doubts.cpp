#include "score/doubts.hpp"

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

void doubtMain(const SourceFacts& facts, ProblemResult& result) {
    const auto setup = setupThatIsMissed(facts, result);
    if (!setup) return;
    const std::string name = printableLine(shorten(setup->message, 80));
    result.advice.push_back(
        {setup->location,
         format("your main is not run in grading, so it never sets up {}. Do that where {} is "
                "declared, or in the function that is called.",
                name, name)});
    result.flags.push_back({DoubtKind::SetupInMain, {name}});
    for (CriterionResult& criterion : result.criteria) {
        if (mayComeOfMissingSetup(criterion)) criterion.hint.clear();
    }
}

void doubtSkippedCases(ProblemResult& result) {
    if (!restsOnSomeCases(result)) return;
    addOnce(result.notes,
            "The code takes far more steps than it needs. Does it fill a huge table on every call, "
            "or repeat work?");
    result.flags.push_back({DoubtKind::CostlyCalls});
}

}  // namespace

std::optional<Diagnostic> setupThatIsMissed(const SourceFacts& facts, const ProblemResult& result) {
    const auto failed = std::ranges::find_if(result.criteria, mayComeOfMissingSetup);
    if (failed == result.criteria.end()) return std::nullopt;
    return failed->failure.kind == FailureKind::LeftoverState ? facts.setupOrResetInMain
                                                              : facts.setupInMain;
}

bool restsOnSomeCases(const ProblemResult& result) {
    return std::ranges::any_of(result.criteria, &CriterionResult::restsOnSomeCases) ||
           (result.nearMiss && result.nearMiss->skippedCases > 0);
}

void raiseDoubts(const SourceFacts& facts, ProblemResult& result) {
    const bool earnsAny = std::ranges::any_of(
        result.criteria, [](const CriterionResult& criterion) { return criterion.score > 0; });
    const bool isBroken = !result.obstacle.empty() || !result.diagnostics.empty();
    const bool wasTried = !result.sources.empty() &&
                          findBy(result.flags, &Doubt::kind, DoubtKind::UsesForbidden) == nullptr;
    if (wasTried && isBroken && !earnsAny && !result.nearMiss)
        result.flags.push_back({DoubtKind::Unbuilt});
    doubtMain(facts, result);
    doubtSkippedCases(result);
}

}  // namespace assay
