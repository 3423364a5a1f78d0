#include "harness/undefined_check.hpp"

#include "util/lists.hpp"

namespace assay {
namespace {

bool mayComeOfUndefinedBehaviour(const CheckOutcome& outcome) {
    using enum FailureKind;
    return outcome.verdict == Verdict::Failed && outcome.skip == Skip::None && !outcome.measured &&
           outcome.soleFaults.empty() &&
           has(std::array{WrongAnswer, Exit, Abort, Crash, MemoryError, UndefinedBehaviour,
                          Exception, StackOverflow, StepLimit, OutOfMemory},
               outcome.failure.kind);
}

// The sanitized build differs in two ways: it stops at a fault, and variables start with other
// values. This tells whether a failure is of the first kind.
bool wasStoppedBySanitizer(const Failure& failure) {
    return failure.kind == FailureKind::MemoryError ||
           failure.kind == FailureKind::UndefinedBehaviour;
}

void compareWithPlainRun(const CheckOutcome& plain, CheckOutcome& outcome) {
    Failure& failure = outcome.failure;
    const bool isRight = plain.verdict == Verdict::Passed || !plain.soleFaults.empty() ||
                         plain.failure.kind == FailureKind::Layout;
    const bool isSameRun = plain.failure.counterexample == failure.counterexample;
    const bool crashedAtEnd = has(plain.soleFaults, FailureKind::UndefinedBehaviour);
    failure.dependsOnUnset = !wasStoppedBySanitizer(failure) && !crashedAtEnd &&
                             (isRight || (isSameRun && (plain.failure.kind != failure.kind ||
                                                        plain.failure.actual != failure.actual)));
    if (!isRight) return;
    outcome.soleFaults = plain.soleFaults;
    if (plain.verdict == Verdict::Failed && plain.soleFaults.empty())
        outcome.soleFaults = {FailureKind::Layout};
    addOnce(outcome.soleFaults, FailureKind::UndefinedBehaviour);
    if (plain.verdict == Verdict::Failed && !crashedAtEnd)
        failure.clues.push_back({{}, "apart from that, " + plain.failure.message});
}

}  // namespace

void checkWithoutSanitizers(Harness& harness, const Problem& problem, Project project,
                            CheckerJob job, std::vector<CheckOutcome>& outcomes) {
    if (!problem.program || job.subject == Subject::Reference ||
        project.sanitizer != Sanitizer::Address ||
        (project.language != Language::C && project.language != Language::Cpp))
        return;
    // An endless loop is slow to run again. If the first of them does not end, nor will the others.
    Strings endless;
    job.checks.clear();
    for (const CheckOutcome& outcome : outcomes) {
        if (!mayComeOfUndefinedBehaviour(outcome)) continue;
        const bool ranOut = outcome.failure.kind == FailureKind::StepLimit;
        (ranOut && !endless.empty() ? endless : job.checks).push_back(outcome.name);
        if (ranOut && endless.empty()) endless.push_back(outcome.name);
    }
    project.sanitizer = Sanitizer::None;
    job.deadline.reset();
    job.recordCalls = false;
    const auto runPlainly = [&] {
        for (const CheckOutcome& plain : harness.run(problem, project, job).checks) {
            CheckOutcome& own = *findBy(outcomes, &CheckOutcome::name, plain.name);
            if (plain.verdict == Verdict::Error) {
                own = plain;
            } else {
                compareWithPlainRun(plain, own);
            }
        }
    };
    if (!job.checks.empty()) runPlainly();
    if (endless.size() < 2 ||
        !findBy(outcomes, &CheckOutcome::name, endless[0])->failure.dependsOnUnset)
        return;
    job.checks.assign(endless.begin() + 1, endless.end());
    runPlainly();
}

}  // namespace assay
