#include "intake/source_facts.hpp"

#include <algorithm>

#include "source/count_evasion.hpp"
#include "source/description.hpp"
#include "source/loop_variables.hpp"
#include "source/main_setup.hpp"
#include "source/stated_bound.hpp"

namespace assay {
namespace {

// The analysis in the first file that states a bound, sources before headers. If none does, the
// first file's.
WrittenAnalysis analysisIn(const Answer& answer) {
    for (const Use use : {Use::Compiled, Use::Included}) {
        for (const SourceFile& file : answer.files) {
            if (file.use != use) continue;
            if (auto bounds = readStatedBounds(file.text); !bounds.empty())
                return {file.path, std::move(bounds), descriptionIn(file.text)};
        }
    }
    const SourceFile& first = answer.files[0];
    return {first.path, readStatedBounds(first.text), descriptionIn(first.text)};
}

std::optional<Location> mentionOfBoundIn(const Answer& answer) {
    for (const SourceFile& file : answer.files) {
        if (file.use > Use::IfNeeded) continue;
        if (const auto line = findMentionOfBound(file.text)) return Location{file.path, *line};
    }
    return std::nullopt;
}

bool failsAnyCheck(const Evidence& evidence) {
    return std::ranges::any_of(evidence.checks, [](const CheckOutcome& outcome) {
        return outcome.verdict != Verdict::Passed;
    });
}

}  // namespace

SourceFacts readSourceFacts(const Problem& problem, const Answer& answer,
                            const Evidence& evidence) {
    SourceFacts facts;
    if (answer.files.empty()) return facts;
    if (std::ranges::any_of(problem.criteria, &Criterion::statedBound)) {
        facts.analysis = analysisIn(answer);
        if (facts.analysis.bounds.empty()) facts.unreadBound = mentionOfBoundIn(answer);
    }
    for (const Advice& advice : problem.advice) {
        if (const auto where = findLoopVariable(answer, advice.loopVariables))
            facts.advice.push_back({*where, advice.message});
    }
    if (std::ranges::any_of(evidence.checks, &CheckOutcome::measured))
        facts.countEvasion = findCountEvasion(answer);
    if (!problem.program && failsAnyCheck(evidence)) {
        facts.setupInMain = findSetupInMain(answer, Resets::Ignored);
        facts.setupOrResetInMain = findSetupInMain(answer, Resets::Counted);
    }
    return facts;
}

}  // namespace assay
