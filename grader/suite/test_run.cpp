#include "suite/test_run.hpp"

#include <csignal>

#include "calls/judge_run.hpp"
#include "suite/suite_text.hpp"
#include "suite/test_match.hpp"
#include "toolchain/diagnostics.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

constexpr std::size_t mostDeaths = 200;
constexpr std::size_t longestStatement = 300;
constexpr std::size_t longestDetails = 1200;

// As waitpid would give it. A hang, or what only a sanitizer finds, is no way to die.
std::optional<int> waitStatusOf(const Reply& reply) {
    const auto number = static_cast<int>(parseInteger(reply.detail).value_or(0));
    switch (reply.ending) {
        case Ending::Exited:
            return (number & 0xff) << 8;
        case Ending::Aborted:
            // Without the library's own checks of bounds, the program would have gone on.
            if (contains(reply.errors, "/include/c++/")) return std::nullopt;
            return SIGABRT;
        case Ending::Exception:
            return SIGABRT;
        case Ending::Signal:
            return number;
        default:
            return std::nullopt;
    }
}

}  // namespace

std::variant<std::vector<suite::Test>, Failure> TestRun::list() {
    runner_.tidy();
    const ReferenceCalls none;
    const Reply reply = caller_.call(
        {protocol::Isolation::Alone, "list", "", Budget(job_.limits, &none).allow(0, 0)});
    if (reply.ending != Ending::Returned) return failureOfEnding(reply, job_.limits);
    try {
        auto tests = suite::decoded<std::vector<suite::Test>>(reply.value);
        for (suite::Test& test : tests) {
            if (const ProjectFile* file = fileStagedAt(project_, test.file)) test.file = file->path;
            for (std::string& tag : test.tags) tag = lowerCase(tag);
        }
        rankOnLines(tests);
        return tests;
    } catch (const wire::Malformed&) {
        return failureOfEnding({}, job_.limits);
    }
}

TestRun::Result TestRun::attempt(suite::Order order, const Allowance& allowance) {
    order.hasOwnMain = testsHaveOwnMain(project_);
    runner_.tidy();
    Result result{
        caller_.call({protocol::Isolation::Alone, "run", suite::encoded(order), allowance}), {}};
    try {
        if (!result.reply.value.empty())
            result.record = suite::decoded<suite::Record>(result.reply.value);
    } catch (const wire::Malformed&) {
        result.reply.ending = Ending::Garbled;
    }
    return result;
}

TestRun::Result TestRun::runThroughDeaths(suite::Order& order, const Allowance& allowance) {
    for (std::uint64_t mostBlocks = 0;;) {
        Result result = attempt(order, allowance);
        result.reply.cost.blocks = mostBlocks = std::max(mostBlocks, result.reply.cost.blocks);
        const auto status = waitStatusOf(result.reply);
        if (result.record.progress != suite::Progress::Dying || !status ||
            order.deaths.size() == mostDeaths)
            return result;
        order.deaths.push_back({*status, result.reply.errors});
    }
}

Failure TestRun::failureOfAssertion(const suite::Record& record) const {
    Failure failure{FailureKind::WrongAnswer};
    const ProjectFile* file = fileStagedAt(project_, record.file);
    const std::string statement = file != nullptr ? statementAt(file->text, record.line) : "";
    failure.difference = shorten(printable(trim(record.details)), longestDetails);
    failure.message = statement.empty() || statement.ends_with('{')
                          ? "the test failed"
                          : shorten(printableLine(statement), longestStatement) + " failed";
    if (file != nullptr && file->owner == FileOwner::Student)
        failure.location = {file->path, record.line};
    return failure;
}

Failure TestRun::failureOfLeak(suite::Order order, const suite::Record& record,
                               const Allowance& allowance) {
    Failure failure{FailureKind::Leak, format("leaked {}: memory was allocated and never freed",
                                              countOf(record.leakedBytes, "byte"))};
    order.stopAtAllocation = record.leakedAllocation;
    const Reply traced = attempt(order, allowance).reply;
    if (traced.ending == Ending::Missing) failure.frames = traced.frames;
    return failure;
}

CheckOutcome TestRun::run(const std::string& test, const CheckOutcome* reference,
                          const std::string& nameInBuild) {
    const Allowance allowance =
        Budget(job_.limits, reference != nullptr ? &reference->calls : nullptr).allow(0, 0);
    suite::Order order{nameInBuild};
    const auto [reply, record] = runThroughDeaths(order, allowance);
    CheckOutcome outcome{test, Verdict::Failed};
    recordRun(reply, allowance, job_.limits, outcome);
    outcome.notes = describeEvents(reply, job_.limits);
    // What it takes to judge another run of this test by this one.
    outcome.calls = {{0}, {outcome.steps}, {0}};
    // The C library keeps a finished thread's memory where no scan can find it.
    outcome.leaks = record.leakedBytes > 0 && !job_.limits.allowsThreads();
    outcome.wroteFiles = runner_.hasChangedFiles();
    if (job_.screening) outcome.trial = runner_.trial();

    Failure& failure = outcome.failure;
    // A suite's own main may call exit once the test is over.
    const bool isOver = record.progress == suite::Progress::Finished;
    if (record.failures > 0 && reply.ending != Ending::Missing) {
        failure = failureOfAssertion(record);
        if (!reply.absentFile.empty()) failure.message += "; " + describeAbsentFile(reply);
    } else if (reply.ending != Ending::Returned && !(isOver && reply.ending == Ending::Exited)) {
        failure = failureOfEnding(reply, job_.limits);
    } else if (record.progress == suite::Progress::NotFound) {
        return notBuilt(test);
    } else if (!isOver) {
        failure = {FailureKind::WrongAnswer, record.progress == suite::Progress::Skipped
                                                 ? "the test was skipped"
                                                 : "the test did not finish"};
    } else if (outcome.leaks && reference != nullptr && !reference->leaks) {
        failure = failureOfLeak(order, record, allowance);
    } else {
        outcome.verdict = Verdict::Passed;
        return outcome;
    }
    failure.counterexample = printableLine(test);
    failure.output = echoOf(reply.output);
    if (job_.recordCalls) failure.replay = {{"run", nameInBuild, ""}};
    if (reference != nullptr && reference->wroteFiles && !runner_.allowsWriting()) {
        outcome.verdict = Verdict::Error;
        failure = {.message = format("test {} could not run: {}", test, cannotWrite)};
    }
    raiseFlags(outcome);
    return outcome;
}

CheckOutcome TestRun::notBuilt(const std::string& test) {
    return {test,
            Verdict::Failed,
            {.kind = FailureKind::Interface, .message = "the test was not built", .missing = test}};
}

bool TestRun::isDisarmed(const std::string& canary) {
    const ReferenceCalls none;
    const suite::Record record = attempt({canary}, Budget(job_.limits, &none).allow(0, 0)).record;
    return record.progress == suite::Progress::Finished && record.failures < canaryFailures;
}

}  // namespace assay
