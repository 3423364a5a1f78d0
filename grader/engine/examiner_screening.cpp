// Runs of edited answers: for the search for a near miss, and for coverage.

#include <algorithm>

#include "assay/protocol.hpp"
#include "engine/examiner.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/lists.hpp"

namespace assay {

Evidence Examiner::screen(const Problem& problem, const Answer& answer, Swap swap,
                          const Strings& checks, Screening screening) {
    constexpr std::int64_t mostStepFactor = 50;
    const CheckSet checkSet = checkSetWith(problem, checks.at(0));
    CheckerJob job = jobFor(problem, answer, checkSet);
    job.checks = checks;
    std::erase_if(job.checks, [&](const std::string& name) { return !has(checkSet.checks, name); });
    job.calibration = calibrationFile(problem, answer.language);
    job.limits.stepFloor =
        std::min(job.limits.stepFloor, static_cast<std::int64_t>(screening.steps));
    job.limits.stepFactor = std::min(job.limits.stepFactor, mostStepFactor);
    job.screening = std::move(screening);
    try {
        return checkSet.harness->run(problem, projectFor(problem, answer, swap, checkSet), job);
    } catch (const GraderError& error) {
        return {.error = error.what()};
    }
}

bool Examiner::canScreen(const Problem& problem, const std::string& check) const {
    return !checkSetWith(problem, check).harness->runsInShell(problem);
}

bool Examiner::screensVariants(const Problem& problem, const std::string& check) const {
    return checkSetWith(problem, check).harness->screensVariants();
}

std::optional<std::set<int>> Examiner::trace(const Problem& problem, const Answer& forRunner,
                                             const Answer& forShell) {
    std::set<int> reached;
    bool wasRejected = false;
    for (const auto& [harness, checks] : checkSetsOf(problem)) {
        if (checks == Strings{warningsCheck}) continue;
        if (!harness->tracesLines(problem, checks)) return std::nullopt;
        const bool isInShell = harness->runsInShell(problem);
        const Answer& answer = isInShell ? forShell : forRunner;
        const auto steps = static_cast<std::uint64_t>(machine_.limits().stepFloor);
        const Evidence traced =
            screen(problem, answer, Swap::None, checks, {{protocol::tracingVariant}, steps, 1});
        if (traced.checks.empty()) return std::nullopt;
        for (const CheckOutcome& outcome : traced.checks) {
            // A linter rejects the probes, and runs nothing.
            if (outcome.verdict == Verdict::Failed && isInShell && outcome.trial->reached.empty())
                wasRejected = true;
            else if (outcome.verdict != Verdict::Passed)
                return std::nullopt;
            reached.insert(outcome.trial->reached.begin(), outcome.trial->reached.end());
        }
    }
    return wasRejected && reached.empty() ? std::nullopt : std::optional(reached);
}

std::vector<Diagnostic> Examiner::findErrors(const Problem& problem, const Answer& answer,
                                             Swap swap, const std::string& check) {
    return toolkits_.of(answer.language)
        .findErrors(problem, projectFor(problem, answer, swap, checkSetWith(problem, check)),
                    *machine_.sandbox().newWorkspace());
}

Strings Examiner::keyOf(const Problem& problem, const Answer& answer) {
    const fs::path calibration = calibrationFile(problem, answer.language);
    Strings key = {calibration.parent_path().filename(), identityOf(calibration)};
    for (const CheckSet& checkSet : checkSetsOf(problem)) {
        append(key, keyFor(problem, projectFor(problem, answer, Swap::None, checkSet), checkSet,
                           jobFor(problem, answer, checkSet)));
    }
    return key;
}

}  // namespace assay
