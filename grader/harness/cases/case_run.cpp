#include "harness/cases/case_run.hpp"

#include <csignal>

#include "calls/budget.hpp"
#include "calls/judge_run.hpp"
#include "calls/output_comparison.hpp"
#include "calls/program_call.hpp"
#include "calls/prompt_comparison.hpp"
#include "harness/cases/output_likeness.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/hex.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestTypedInput = 160;
constexpr std::size_t inputLinesShown = 6;
// With no reference to show how much work a case is, it gets this many times `step_floor`, as a
// right answer may search for a second or so.
constexpr std::int64_t floorsWithoutReference = 10;

std::string startOf(const char* heading, const std::string& input) {
    constexpr std::size_t width = 70;
    Strings rows = {heading};
    std::size_t at = 0;
    while (at < input.size() && rows.size() <= inputLinesShown) {
        const std::size_t end = std::min(input.find('\n', at), input.size());
        rows.push_back("│ " +
                       printable(shorten(std::string_view(input).substr(at, end - at), width)));
        at = end + 1;
    }
    if (at < input.size()) rows.push_back(format("│ … ({} in all)", countOf(input.size(), "byte")));
    return join(rows, "\n");
}

std::optional<Failure> judgeDemands(const std::string& output, const OutputDemands& demands,
                                    const OutputRules& rules) {
    const std::string text = demands.empty() ? "" : replaceAll(output, "\r\n", "\n");
    const auto lacks = [&](const char* verb, const std::string& wanted) {
        return Failure{.kind = FailureKind::WrongAnswer,
                       .message = format("the output does not {} \"{}\"", verb,
                                         printable(replaceAll(wanted, "\n", "\\n"))),
                       .difference = text.empty() ? "it is empty" : startOf("it is:", text)};
    };
    const std::string flags = rules.letterCase == LetterCase::Ignored ? "(?mi)" : "(?m)";
    for (const std::string& part : demands.parts) {
        if (!Pattern(flags + Pattern::literal(part)).search(text)) return lacks("contain", part);
    }
    for (const std::string& pattern : demands.patterns) {
        if (!Pattern(flags + pattern).search(text)) return lacks("match", pattern);
    }
    return std::nullopt;
}

// Clues that hold whatever went wrong.
void addRunClues(const Reply& reply, const CheckOutcome* reference, Failure& failure) {
    if (failure.kind == FailureKind::Layout || failure.kind == FailureKind::Prompt ||
        failure.kind == FailureKind::Interface)
        return;
    // A task may ask for reading to the end, and only a reference shows whether this one does.
    const ReferenceRun* right =
        reference != nullptr && reference->referenceRun ? &*reference->referenceRun : nullptr;
    if ((reply.events & protocol::ReachedEndOfInput) != 0 && !ranOnPastInput(reply)) {
        if (right != nullptr && !right->reachedEndOfInput) {
            failure.message += "; it waited for more input than there is";
        } else if (right == nullptr && failure.kind == FailureKind::Exception) {
            failure.message += "; it read to the end: does it wait for more input than there is?";
        }
    }
    if (const auto clue = describeShortScan(reply)) failure.clues.push_back(*clue);
    if (const std::string absent = describeAbsentFile(reply); !absent.empty())
        failure.message += "; " + absent;
}

bool isQuickToRepeat(const Reply& reply) {
    return has(std::array{Ending::Returned, Ending::Exception, Ending::Aborted, Ending::Signal,
                          Ending::MemoryError, Ending::UndefinedBehaviour},
               reply.ending);
}

bool isBadAccess(const Reply& reply) {
    return reply.ending == Ending::MemoryError ||
           (reply.ending == Ending::Signal && reply.detail == std::to_string(SIGSEGV));
}

bool asksOnlyForOutput(const StoredCase& one) {
    return !one.status && !one.errors && one.errorDemands.empty() && one.outputDemands.empty() &&
           one.writtenFiles.empty();
}

// Java and Python throw if nobody answers a closing "Press Enter to exit".
bool needsEnterPressed(const StoredCase& one, const Reply& reply) {
    return reply.ending == Ending::Exception && (reply.events & protocol::ReachedEndOfInput) != 0 &&
           !one.run.input.ends_with("\n\n\n") && findClosingPrompt({one.run.input, reply.output});
}

}  // namespace

CaseRunner::CaseRunner(const CheckerJob& job, const Problem& problem, const Judge* judge,
                       fs::path home)
    : job_(job),
      options_(*problem.program),
      judgesLeaks_(std::ranges::any_of(problem.criteria, &Criterion::noLeaks)),
      judge_(judge),
      home_(std::move(home)),
      link_(job),
      caller_(link_) {}

Request CaseRunner::requestFor(const StoredCase& one, const std::optional<std::string>& answer,
                               const CheckOutcome* reference, protocol::Feeding feeding) const {
    // Room for any layout of the answer, and yet a loop that prints without end is soon stopped.
    std::size_t longest = answer ? answer->size() : protocol::programOutputLimit;
    for (const auto* files : {&one.writtenFiles, &one.run.files}) {
        for (const auto& [path, content] : *files) longest = std::max(longest, content.size());
    }
    Request request;
    request.function =
        one.commandLine.empty() ? protocol::programFunction : protocol::commandFunction;
    request.arguments =
        encodeRun(one.asSent(), 4 * longest + job_.limits.outputKb * kibibyte, feeding);

    const ReferenceCalls none;
    Limits limits = job_.limits;
    if (reference == nullptr) limits.stepFloor *= floorsWithoutReference;
    Budget budget(limits, job_.subject == Subject::Reference ? nullptr
                          : reference != nullptr             ? &reference->calls
                                                             : &none);
    request.allowance = budget.allow(0, one.inputBytes());
    // Reading and printing take time, and no steps.
    request.allowance.cpuSeconds +=
        1e-6 * static_cast<double>(one.inputBytes() + (answer ? longest : 0));
    return request;
}

Reply CaseRunner::call(const StoredCase& one, const Request& request) {
    caller_.restoreFiles();
    for (const auto& [path, content] : one.run.files)
        caller_.putFile({path, content}, request.isolation);
    return caller_.call(request);
}

Dialogue CaseRunner::dialogueOf(const StoredCase& one, const Request& typed, const Reply& first) {
    Dialogue dialogue{one.run.input,
                      lastOutput_ ? *lastOutput_ : first.output,
                      {},
                      !one.run.args.empty() || !one.run.files.empty() || !one.commandLine.empty()};
    if (job_.screening || !isQuickToRepeat(first) || dialogue.output.empty()) return dialogue;
    Reply again = call(one, typed);
    if (again.ending == first.ending && again.value == first.value && again.output == first.output)
        dialogue.waits = std::move(again.waits);
    return dialogue;
}

ReferenceRun CaseRunner::recordReference(const StoredCase& one, const Request& typed,
                                         const Reply& reply) {
    constexpr int runsThatShowNone = 5;
    ReferenceRun run{"", (reply.events & protocol::ReachedEndOfInput) != 0};
    const bool isGenerated = one.inputFile.empty();
    if (!isGenerated || runsWithoutPrompts_ < runsThatShowNone)
        run.prompts = findPrompts(dialogueOf(one, typed, reply));
    runsWithoutPrompts_ = run.prompts.empty() ? runsWithoutPrompts_ + 1 : 0;
    if (one.needsReference() || !run.prompts.empty()) run.outputHex = toHex(*lastOutput_);
    return run;
}

void CaseRunner::judgePrompts(const Dialogue& dialogue, const std::string& answer,
                              const CheckOutcome* reference, Failure& failure,
                              CheckOutcome& outcome) const {
    if (judge_ != nullptr || isBinary(answer)) return;
    if (dialogue.waits.empty() && !findClosingPrompt(dialogue)) return;
    const ReferenceRun* right =
        reference != nullptr && reference->referenceRun ? &*reference->referenceRun : nullptr;
    const std::string expected =
        right != nullptr && !right->prompts.empty() ? fromHex(right->outputHex) : answer;
    const PromptComparison compared = compareBeyondPrompts(
        dialogue, expected, right != nullptr ? right->prompts : findRequests(expected),
        options_.rules);
    if (compared.match == PromptMatch::ResultsDiffer) {
        // A wrong result matters more than the prompt before it.
        auto result =
            compared.message.empty()
                ? std::nullopt
                : compareOutput(compared.actualResults, compared.expectedResults, options_.rules);
        if (!result || result->kind == FailureKind::Layout) return;
        failure = std::move(*result);
        failure.message.insert(0, "with the prompts left out, ");
        failure.clues.push_back({{}, "also, " + compared.message});
        return;
    }
    const bool isLayoutToo = compared.match == PromptMatch::PromptsAndLayout;
    if (isLayoutToo && failure.kind == FailureKind::Layout) return;
    outcome.soleFaults = {FailureKind::Prompt};
    if (isLayoutToo) outcome.soleFaults.push_back(FailureKind::Layout);
    if (failure.kind == FailureKind::Layout) return;
    failure.kind = FailureKind::Prompt;
    failure.message = describePromptFault(compared);
}

void CaseRunner::traceLeak(const StoredCase& one, Request request, Failure& leak) {
    constexpr double tracingSeconds = 10;
    describeInput(one, leak);
    request.tracesLeaks = true;
    request.allowance.cpuSeconds += tracingSeconds;
    const Reply reply = call(one, request);
    if (reply.ending == Ending::Returned) leak.frames = reply.frames;
}

std::optional<Failure> CaseRunner::judgeOutput(const StoredCase& one, const std::string& answer,
                                               const std::string& output) const {
    if (judge_ == nullptr) return compareOutput(output, answer, options_.rules);
    const Judge::Ruling ruling = judge_->rule(one.run.input, answer, output);
    if (ruling.accepts) return std::nullopt;
    Failure failure{.kind = FailureKind::WrongAnswer,
                    .message = ruling.message.empty() ? "the output is not a right answer"
                                                      : echoOf(ruling.message)};
    if (const auto compared = compareOutput(output, answer, options_.rules))
        failure.difference = "beside one right answer:\n" + compared->difference;
    return failure;
}

std::optional<Failure> CaseRunner::judgeFile(const std::string& path, const std::string& expected) {
    std::optional<std::string> content;
    try {
        content = link_.contentOf(path);
    } catch (const FileTooLarge&) {
        return Failure{.kind = FailureKind::Disk,
                       .message = printableLine(path) + " is far too large"};
    }
    if (!content) {
        return Failure{.kind = FailureKind::WrongAnswer,
                       .message = "did not write the file " + printableLine(path)};
    }
    auto failure = compareOutput(*content, expected, options_.rules);
    if (failure) failure->message = format("in {}, {}", printableLine(path), failure->message);
    return failure;
}

std::optional<Failure> CaseRunner::judgeRest(const StoredCase& one,
                                             const program_run::Output& output) {
    std::optional<Failure> worst;
    // White space may earn a share, so it must not hide another fault.
    const auto consider = [&](std::optional<Failure> failure) {
        if (failure &&
            (!worst || (worst->kind == FailureKind::Layout && failure->kind != worst->kind)))
            worst = std::move(failure);
    };
    consider(judgeDemands(output.out, one.outputDemands, options_.rules));
    if (one.status && *one.status != output.status) {
        worst = Failure{.kind = FailureKind::Exit,
                        .message = format("ended with exit status {}; expected {}", output.status,
                                          *one.status)};
    }
    if (auto failure = one.errors ? compareOutput(output.err, *one.errors, options_.rules)
                                  : judgeDemands(output.err, one.errorDemands, options_.rules)) {
        failure->message.insert(0, "on standard error, ");
        consider(std::move(failure));
    }
    for (const auto& [path, content] : one.writtenFiles) consider(judgeFile(path, content));
    return worst;
}

void CaseRunner::describeInput(const StoredCase& one, Failure& failure) const {
    const std::string launch = one.launch(job_.launch);
    if (one.inputBytes() <= longestTypedInput || !one.listEntry.empty() || one.inputFile.empty()) {
        failure.counterexample = commandFor(one.run, launch);
        return;
    }
    const fs::path input = home_ / one.inputFile;
    failure.counterexample =
        commandFor({one.run.args}, launch, one.run.input.empty() ? "/dev/null" : input);
    Strings parts = {one.run.input.empty() ? "" : startOf("the input:", one.run.input),
                     failure.difference};
    if (!one.run.files.empty()) {
        parts.insert(parts.begin(),
                     printable(format("with the files of {}/",
                                      fs::path(input).replace_extension("files").string())));
    }
    std::erase(parts, "");
    failure.difference = join(parts, "\n");
}

CheckOutcome CaseRunner::run(const StoredCase& one, const CheckOutcome* reference) {
    CheckOutcome outcome{one.name, Verdict::Passed};
    outcome.inputBytes = one.inputBytes() + 1;
    std::optional<std::string> answer = one.answer;
    if (one.needsReference() && reference != nullptr && reference->referenceRun)
        answer = fromHex(reference->referenceRun->outputHex);

    const Request request = requestFor(one, answer, reference, protocol::Feeding::AtOnce);
    const auto typed = [&] {
        return requestFor(one, answer, reference, protocol::Feeding::AsTyped);
    };
    Reply reply = call(one, request);
    if (needsEnterPressed(one, reply)) {
        StoredCase answered = one;
        answered.run.input += '\n';
        return run(answered, reference);
    }
    recordRun(reply, request.allowance, job_.limits, outcome);
    const auto output =
        reply.ending == Ending::Returned ? decodeRunOutput(reply.value) : std::nullopt;
    if (reply.ending == Ending::Returned && !output) reply.ending = Ending::Garbled;
    lastOutput_ = output ? std::optional(output->out) : std::nullopt;
    // Written files are judged first, as any further run deletes them.
    std::optional<Failure> failure =
        output ? judgeRest(one, *output) : failureOfEnding(reply, job_.limits, Called::Program);
    if (judgesOutputOfCrash_ && isBadAccess(reply) && asksOnlyForOutput(one) && answer &&
        reply.output.size() < protocol::printedLimit && !judgeOutput(one, *answer, reply.output))
        outcome.soleFaults = {FailureKind::UndefinedBehaviour};
    if (output && job_.subject == Subject::Reference) {
        outcome.calls = {{0}, {outcome.steps}, {0}};
        outcome.wroteFiles = link_.hasChangedFiles() && one.run.files.empty();
        outcome.referenceRun = recordReference(one, typed(), reply);
        if (one.needsReference()) answer = output->out;
    }
    if (outcome.leak && judgesLeaks_ && !job_.screening) traceLeak(one, request, *outcome.leak);
    auto wrongOutput = output && answer ? judgeOutput(one, *answer, output->out) : std::nullopt;
    if (!failure && !wrongOutput) return outcome;

    if (job_.screening) link_.noteLikeness(output && answer ? likenessOf(output->out, *answer) : 0);
    const Dialogue dialogue = dialogueOf(one, typed(), reply);
    if (wrongOutput) judgePrompts(dialogue, *answer, reference, *wrongOutput, outcome);
    // A fault that may earn a share must not hide one that earns none.
    const bool outputMayEarn =
        wrongOutput && (wrongOutput->kind == FailureKind::Layout || !outcome.soleFaults.empty());
    if (failure && failure->kind != FailureKind::Layout) {
        if (output) outcome.soleFaults.clear();
        if (wrongOutput && failure->kind == FailureKind::Exit)
            failure->difference = wrongOutput->difference;
        if (outputMayEarn || failure->kind == FailureKind::Exit) wrongOutput.reset();
    } else if (failure && !outcome.soleFaults.empty()) {
        addOnce(outcome.soleFaults, FailureKind::Layout);
    }
    if (wrongOutput) failure = std::move(wrongOutput);
    const std::string screen = showDialogue(dialogue);
    if (!screen.empty()) failure->difference += (failure->difference.empty() ? "" : "\n") + screen;
    if (!output && screen.empty()) failure->output = echoOf(reply.output);
    if (output && !one.errors && one.errorDemands.empty()) failure->output = echoOf(output->err);

    const bool needsWriting =
        !one.writtenFiles.empty() || (reference != nullptr && reference->wroteFiles);
    if (needsWriting && !link_.allowsWriting()) throw GraderError(cannotWrite);
    addRunClues(reply, reference, *failure);
    describeInput(one, *failure);
    if (job_.recordCalls) {
        failure->replay = {
            {one.commandLine.empty() ? protocol::programFunction : protocol::commandFunction,
             failure->counterexample,
             toHex(encodeRun(one.asSent(), protocol::programOutputLimit))}};
    }
    outcome.verdict = Verdict::Failed;
    outcome.failure = std::move(*failure);
    raiseFlags(outcome, reference);
    return outcome;
}

}  // namespace assay
