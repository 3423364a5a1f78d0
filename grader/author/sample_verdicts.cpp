#include "author/sample_verdicts.hpp"

#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// From the mildest. A submission gets the worst of its cases'.
enum class RunVerdict { Accepted, WrongAnswer, TimeLimitExceeded, RunTimeError };

RunVerdict verdictOf(const CheckOutcome& outcome, const std::string& declared) {
    if (outcome.verdict == Verdict::Passed) return RunVerdict::Accepted;
    switch (outcome.failure.kind) {
        case FailureKind::WrongAnswer:
        case FailureKind::Layout:
            return RunVerdict::WrongAnswer;
        // Without sanitizers, as on Kattis, such a program may either crash or answer wrongly.
        case FailureKind::UndefinedBehaviour:
        case FailureKind::MemoryError:
            return declared == "run_time_error" ? RunVerdict::RunTimeError
                                                : RunVerdict::WrongAnswer;
        case FailureKind::StepLimit:
        case FailureKind::TimeLimit:
        case FailureKind::Sleep:
        case FailureKind::Blocked:
            return RunVerdict::TimeLimitExceeded;
        default:
            return RunVerdict::RunTimeError;
    }
}

}  // namespace

Strings sampleVerdicts() {
    return {"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"};
}

Strings compareWithVerdict(const std::string& declared, const Evidence& evidence) {
    const Strings names = sampleVerdicts();
    if (!has(names, declared))
        return {format("'{}' is not a verdict; {}", declared, suggest(declared, names))};
    if (!evidence.obstacle.empty())
        return {format("declares {}, but {}", declared, evidence.obstacle)};
    RunVerdict worst = RunVerdict::Accepted;
    std::string because;
    for (const CheckOutcome& outcome : evidence.checks) {
        if (verdictOf(outcome, declared) <= worst) continue;
        worst = verdictOf(outcome, declared);
        because = format(" ({}: {})", outcome.name, outcome.failure.message);
    }
    const std::string& got = names.at(static_cast<std::size_t>(worst));
    if (got == declared) return {};
    return {format("declares {}, but gets {}{}", declared, got, because)};
}

}  // namespace assay
