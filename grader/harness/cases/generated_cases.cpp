#include "harness/cases/generated_cases.hpp"

#include "calls/output_rounding.hpp"
#include "harness/cases/format_inference.hpp"
#include "harness/cases/input_generator.hpp"
#include "util/hash.hpp"
#include "util/hex.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

using input_format::Generated;
using input_format::Trial;

constexpr std::size_t variedInputs = 40;
constexpr int mostShrinkingRuns = 200;

StoredCase caseOf(std::string input, const ProgramOptions& options) {
    return {
        .name = generatedCheck, .run = {.input = std::move(input)}, .status = options.exitStatus};
}

CheckOutcome calibrationFrom(const ReferenceRun& run) {
    CheckOutcome outcome{generatedCheck, Verdict::Passed};
    outcome.calls = {{0}, {run.steps}, {0}};
    outcome.referenceRun = run;
    return outcome;
}

// Nobody chose these inputs, so on some of them a `float` and a `double` round to another digit.
CheckOutcome runAgainst(CaseRunner& runner, const ProgramOptions& options, const StoredCase& one,
                        const CheckOutcome& reference) {
    CheckOutcome outcome = runner.run(one, &reference);
    if (outcome.failure.kind != FailureKind::WrongAnswer || !runner.lastOutput() ||
        options.rules.compare == Compare::Exact || !options.judge.empty())
        return outcome;
    const std::string expected = fromHex(reference.referenceRun->outputHex);
    const std::string rounded = roundedLike(*runner.lastOutput(), expected);
    if (rounded == expected) return outcome;
    CheckOutcome lenient = reference;
    ReferenceRun& run = *lenient.referenceRun;
    // The prompts are known by their offsets.
    if (!run.prompts.empty() && rounded.size() != expected.size()) return outcome;
    run.outputHex = toHex(rounded);
    return runner.run(one, &lenient);
}

CheckOutcome runRecorded(CaseRunner& runner, const ProgramOptions& options,
                         const ReferenceRun& run) {
    const CheckOutcome calibration = calibrationFrom(run);
    return runAgainst(runner, options, caseOf(fromHex(run.inputHex), options), calibration);
}

bool hasWrongResult(const CheckOutcome& outcome) {
    return outcome.verdict == Verdict::Failed && !outcome.mayEarnShare();
}

bool didNotEnd(const CheckOutcome& outcome) {
    const FailureKind kind = outcome.failure.kind;
    return kind == FailureKind::StepLimit || kind == FailureKind::TimeLimit ||
           kind == FailureKind::Blocked;
}

// The last failure is kept in the outcome, in case there are too many.
CheckOutcome record(CaseRunner& reference, const ProgramOptions& options,
                    std::vector<Generated> inputs, const std::vector<const StoredCase*>& stored) {
    constexpr int mostEndless = 3;
    // A program that reads characters would see a line end that no stored case has.
    const bool endsLine = stored.empty() || std::ranges::any_of(stored, [](const StoredCase* one) {
                              return one->run.input.empty() || one->run.input.ends_with('\n');
                          });
    CheckOutcome all{generatedCheck, Verdict::Passed};
    int endless = 0;
    for (Generated& input : inputs) {
        if (!endsLine) input.text.pop_back();
        CheckOutcome outcome = reference.run(caseOf(input.text, options), nullptr);
        if (outcome.verdict != Verdict::Passed) {
            if (all.failure.message.empty()) all.failure = outcome.failure;
            if (didNotEnd(outcome) && ++endless == mostEndless) break;
            continue;
        }
        all.steps += outcome.steps;
        ReferenceRun& run = all.generatedRuns.emplace_back(std::move(*outcome.referenceRun));
        run.inputHex = toHex(input.text);
        run.draws = std::move(input.draws);
        run.steps = outcome.steps;
    }
    return all;
}

void shrinkFailure(CaseRunner& runner, CaseRunner& reference, const ProgramOptions& options,
                   const ReferenceRun& failed, CheckOutcome& outcome) {
    const std::string original = fromHex(failed.inputHex);
    int runs = 0;
    input_format::shrink(
        input_format::parse(options.input), {original, failed.draws}, [&](std::string input) {
            if (++runs > mostShrinkingRuns) return Trial::GiveUp;
            if (!original.ends_with('\n')) input.pop_back();
            const StoredCase one = caseOf(std::move(input), options);
            const CheckOutcome right = reference.run(one, nullptr);
            if (right.verdict != Verdict::Passed)
                return didNotEnd(right) ? Trial::GiveUp : Trial::Passes;
            CheckOutcome smaller = runAgainst(runner, options, one, right);
            if (didNotEnd(smaller)) return Trial::GiveUp;
            if (!hasWrongResult(smaller) || smaller.failure.kind != outcome.failure.kind)
                return Trial::Passes;
            outcome.failure = std::move(smaller.failure);
            outcome.inputBytes = smaller.inputBytes;
            return Trial::Fails;
        });
}

// A format has no rules across its values, such as that February has 28 days.
bool seemsToRefuseInput(const Failure& failure) {
    static const Pattern refusal(
        R"((?i)\b(?:invalid|illegal|impossible|error|out of range|not (?:a )?valid|no such|must be)\b)");
    return failure.kind == FailureKind::WrongAnswer && !refusal.search(failure.expected) &&
           refusal.search(failure.actual + "\n" + failure.output);
}

}  // namespace

CheckOutcome recordGenerated(CaseRunner& reference, const ProgramOptions& options,
                             std::uint64_t seed, const std::vector<const StoredCase*>& stored) {
    const auto inputs =
        input_format::generate(input_format::parse(options.input), seed, options.inputCount);
    CheckOutcome all = record(reference, options, inputs, stored);
    if (2 * all.generatedRuns.size() > inputs.size()) {
        all.failure = {};
        return all;
    }
    all.verdict = Verdict::Failed;
    all.generatedRuns.clear();
    all.failure.message =
        inputs.empty()
            ? "'input' allows no input under 1 MiB; widen its ranges, or lower its counts"
            : all.failure.message + "; it fails on most generated inputs, so correct 'input'";
    return all;
}

CheckOutcome recordVaried(CaseRunner& reference, const ProgramOptions& options, std::uint64_t seed,
                          const std::vector<const StoredCase*>& stored) {
    static const Pattern meaningless(R"((?i)\b(?:nan|inf|infinity)\b|-1684\d{4}\b)");
    Strings examples;
    for (const StoredCase* one : stored) {
        if (one->run.args.empty() && one->run.files.empty() && one->commandLine.empty() &&
            one->outputDemands.empty())
            examples.push_back(one->run.input);
    }
    if (examples.size() < stored.size()) examples.clear();
    const std::string described =
        options.input.empty() ? input_format::infer(examples, input_format::Fractions::Allowed)
                              : options.input;
    std::vector<Generated> inputs;
    if (!described.empty())
        inputs = input_format::generate(input_format::parse(described), seed + 1, variedInputs,
                                        input_format::Decimals::Halves);
    for (std::string& text :
         described.empty() ? input_format::vary(examples, variedInputs) : Strings())
        inputs.push_back({std::move(text), {}});
    // If no stored case has a zero, the task may well rule it out.
    static const Pattern zero(R"((?:^|\s)0(?:\.0*)?(?:\s|$))");
    const auto hasZero = [](const std::string& text) {
        return static_cast<bool>(zero.search(text));
    };
    if (options.input.empty() && std::ranges::none_of(examples, hasZero))
        std::erase_if(inputs, [&](const Generated& input) { return hasZero(input.text); });
    CheckOutcome all = record(reference, options, inputs, stored);
    all.name = variedCheck;
    all.failure = {};
    std::erase_if(all.generatedRuns, [](const ReferenceRun& run) {
        return static_cast<bool>(meaningless.search(fromHex(run.outputHex)));
    });
    return all;
}

CheckOutcome runGenerated(CaseRunner& runner, const ProgramOptions& options,
                          const CheckOutcome& recorded, const ReferenceLoan& withReference) {
    CheckOutcome all{generatedCheck, Verdict::Passed};
    for (const ReferenceRun& run : recorded.generatedRuns) {
        CheckOutcome one = runRecorded(runner, options, run);
        all.steps += one.steps;
        all.events |= one.events;
        all.limitUse = std::max(all.limitUse, one.limitUse);
        if (!all.leak) all.leak = one.leak;
        if (one.verdict == Verdict::Passed) continue;
        if (hasWrongResult(one)) {
            one.steps = all.steps;
            if (!didNotEnd(one))
                withReference([&](CaseRunner& reference) {
                    shrinkFailure(runner, reference, options, run, one);
                });
            if (seemsToRefuseInput(one.failure))
                one.flags.push_back({DoubtKind::RefusesGeneratedInput});
            return one;
        }
        if (all.verdict == Verdict::Passed) {
            all.failure = one.failure;
            all.inputBytes = one.inputBytes;
        }
        all.verdict = Verdict::Failed;
        if (one.failure.kind != FailureKind::Layout) all.failure.kind = one.failure.kind;
        if (one.soleFaults.empty()) addOnce(all.soleFaults, FailureKind::Layout);
        for (const FailureKind fault : one.soleFaults) addOnce(all.soleFaults, fault);
    }
    return all;
}

bool agreesOnVaried(CaseRunner& runner, const ProgramOptions& options,
                    std::vector<ReferenceRun>& runs) {
    const auto differing = std::ranges::find_if(runs, [&](const ReferenceRun& run) {
        const CheckOutcome outcome = runRecorded(runner, options, run);
        return hasWrongResult(outcome) && !didNotEnd(outcome);
    });
    if (differing == runs.end()) return true;
    std::rotate(runs.begin(), differing, differing + 1);
    return false;
}

}  // namespace assay
