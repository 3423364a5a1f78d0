#include "harness/cases/case_run.hpp"

#include "calls/budget.hpp"
#include "calls/judge_run.hpp"
#include "calls/output_comparison.hpp"
#include "calls/program_call.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/hex.hpp"
#include "util/pattern.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t longestTypedInput = 160;
constexpr std::size_t inputLinesShown = 6;
// Nothing then shows how much work a case is, and a right answer may search for a second or so.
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
void addClues(const Reply& reply, const CheckOutcome* reference, Failure& failure) {
    if (failure.kind == FailureKind::Layout || failure.kind == FailureKind::Interface) return;
    // A task may ask for reading to the end, and only a reference shows whether this one does.
    if ((reply.events & protocol::ReachedEndOfInput) != 0 && !ranOnPastInput(reply)) {
        if (reference == nullptr || !reference->referenceRun) {
            failure.message += "; it read to the end: does it wait for more input than there is?";
        } else if (!reference->referenceRun->reachedEndOfInput) {
            failure.message += "; it waited for more input than there is";
        }
    }
    if (const std::string absent = describeAbsentFile(reply); !absent.empty())
        failure.message += "; " + absent;
}

}  // namespace

CaseRunner::CaseRunner(const CheckerJob& job, const ProgramOptions& options, const Judge* judge,
                       fs::path home)
    : job_(job),
      options_(options),
      judge_(judge),
      home_(std::move(home)),
      link_(job),
      caller_(link_) {}

Reply CaseRunner::call(const StoredCase& one, const std::optional<std::string>& answer,
                       const CheckOutcome* reference, CheckOutcome& outcome) {
    // Room for any layout of the answer, and yet a loop that prints without end is soon stopped.
    std::size_t longest = answer ? answer->size() : protocol::programOutputLimit;
    for (const auto* files : {&one.writtenFiles, &one.run.files}) {
        for (const auto& [path, content] : *files) longest = std::max(longest, content.size());
    }
    Request request;
    request.function = protocol::programFunction;
    request.arguments = encodeRun(one.run, 4 * longest + job_.limits.outputKb * kibibyte);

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

    caller_.restoreFiles();
    for (const auto& [path, content] : one.run.files)
        caller_.putFile({path, content}, request.isolation);
    Reply reply = caller_.call(request);
    recordRun(reply, request.allowance, job_.limits, outcome);
    return reply;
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

std::optional<Failure> CaseRunner::judgeRun(const StoredCase& one,
                                            const std::optional<std::string>& answer,
                                            const program_run::Output& output) {
    std::optional<Failure> worst = answer ? judgeOutput(one, *answer, output.out) : std::nullopt;
    // White space may earn a share, so it must not hide another fault.
    const auto consider = [&](std::optional<Failure> failure) {
        if (failure &&
            (!worst || (worst->kind == FailureKind::Layout && failure->kind != worst->kind)))
            worst = std::move(failure);
    };
    consider(judgeDemands(output.out, one.outputDemands, options_.rules));
    if (one.status && *one.status != output.status) {
        worst = Failure{
            .kind = FailureKind::Exit,
            .message = format("ended with exit status {}; expected {}", output.status, *one.status),
            .difference = worst ? worst->difference : ""};
    }
    if (auto failure = one.errors ? compareOutput(output.err, *one.errors, options_.rules)
                                  : judgeDemands(output.err, one.errorDemands, options_.rules)) {
        failure->message.insert(0, "on standard error, ");
        consider(std::move(failure));
    }
    for (const auto& [path, content] : one.writtenFiles) consider(judgeFile(path, content));
    if (worst && !one.errors && one.errorDemands.empty()) worst->output = echoOf(output.err);
    return worst;
}

void CaseRunner::describeInput(const StoredCase& one, Failure& failure) const {
    if (one.inputBytes() <= longestTypedInput || !one.listEntry.empty()) {
        failure.counterexample = commandFor(one.run, job_.launch);
        return;
    }
    const fs::path input = home_ / one.inputFile;
    failure.counterexample = commandFor({one.run.args}, job_.launch, input);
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

    Reply reply = call(one, answer, reference, outcome);
    const auto output =
        reply.ending == Ending::Returned ? decodeRunOutput(reply.value) : std::nullopt;
    if (reply.ending == Ending::Returned && !output) reply.ending = Ending::Garbled;
    if (output && job_.subject == Subject::Reference) {
        outcome.calls = {{0}, {outcome.steps}, {0}};
        outcome.referenceRun = {one.needsReference() ? toHex(output->out) : "",
                                (reply.events & protocol::ReachedEndOfInput) != 0};
        outcome.wroteFiles = link_.hasChangedFiles() && one.run.files.empty();
        if (one.needsReference()) answer = output->out;
    }
    auto failure = output ? judgeRun(one, answer, *output)
                          : failureOfEnding(reply, job_.limits, Called::Program);
    if (!failure) return outcome;
    if (!output) failure->output = echoOf(reply.output);

    const bool needsWriting =
        !one.writtenFiles.empty() || (reference != nullptr && reference->wroteFiles);
    if (needsWriting && !link_.allowsWriting()) throw GraderError(cannotWrite);
    addClues(reply, reference, *failure);
    describeInput(one, *failure);
    if (job_.recordCalls) {
        failure->replay = {{protocol::programFunction, failure->counterexample,
                            toHex(encodeRun(one.run, protocol::programOutputLimit))}};
    }
    outcome.verdict = Verdict::Failed;
    outcome.failure = std::move(*failure);
    raiseFlags(outcome);
    return outcome;
}

}  // namespace assay
