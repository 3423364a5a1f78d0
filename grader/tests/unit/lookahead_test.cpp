// Calls that are made in batches, ahead of the check that asks for them.

#include "fake_runner.hpp"

namespace assay {
namespace {

using Sizes = std::vector<std::size_t>;

void anyNumber() {
    const int n = *rc::gen::inRange(0, 1000);
    expectEqual(Proxy<int (*)(int)>{"f", "f({})"}(n), n);
}

void againForSomeResults() {
    const Proxy<int (*)(int)> f{"f", "f({})"};
    if (const int n = *rc::gen::inRange(0, 1000); f(n) % 20 == 1) f(n);
}

int lastResult = 0;

void carriedInAStatic() {
    lastResult = Proxy<int (*)(int)>{"f", "f({})"}((lastResult + *rc::gen::inRange(1, 100)) % 1000);
}

class Batching : public WithFakeRunner {
protected:
    static void property() { detail::checkFunction(&anyNumber); }

    void SetUp() override {
        runner.answer = [](int n) { return FakeRunner::Behaviour{n}; };
        job.batchesCalls = true;
    }

    /// The outcome must be what it is one call at a time.
    CheckOutcome runBothWays(const std::function<void()>& body) {
        job.batchesCalls = false;
        const CheckOutcome plain = runCheck(body);
        job.batchesCalls = true;
        runner.requests.clear();
        const CheckOutcome batched = runCheck(body);
        EXPECT_EQ(batched.verdict, plain.verdict);
        EXPECT_EQ(batched.steps, plain.steps);
        EXPECT_EQ(batched.failure.counterexample, plain.failure.counterexample);
        EXPECT_EQ(batched.failure.message, plain.failure.message);
        return batched;
    }
};

Request requestOf(int n, protocol::Isolation isolation) {
    wire::Writer arguments;
    arguments.integer(n);
    return {isolation, "f", arguments.bytes, {1000}};
}

std::vector<int> inputsOf(const std::vector<Request>& requests) {
    std::vector<int> inputs;
    inputs.reserve(requests.size());
    for (const Request& request : requests)
        inputs.push_back(static_cast<int>(wire::Reader(request.arguments).integer()));
    return inputs;
}

}  // namespace

TEST_F(Batching, ARightAnswerGetsEachCaseOnceInGrowingBatches) {
    calibrate(property);
    EXPECT_EQ(runBothWays(property).verdict, Verdict::Passed);
    EXPECT_EQ(runner.batchSizes, (Sizes{32, 64, 4}));
    EXPECT_EQ(runner.requests.size(), 100);
}

TEST_F(Batching, AWrongAnswerIsShownTheSameSmallestInput) {
    calibrate(property);
    runner.answer = [](int n) { return FakeRunner::Behaviour{n >= 100 ? 0 : n}; };
    EXPECT_EQ(runBothWays(property).failure.counterexample, "f(100)");
    EXPECT_EQ(runner.restarts, 0);
}

TEST_F(Batching, ACallThatOutlastsTheBatchStillGetsItsWholeAllowance) {
    calibrate(property);
    runner.answer = [](int n) { return FakeRunner::Behaviour{n, 2 * FakeRunner::batchSteps}; };
    EXPECT_EQ(runBothWays(property).verdict, Verdict::Passed);
    EXPECT_EQ(runner.batchSizes, Sizes{32});
}

TEST_F(Batching, ABatchGivesNoCallMoreThanItsOwnAllowance) {
    job.limits.stepFactor = 1;
    job.limits.stepFloor = 100;
    calibrate(property);
    runner.answer = [](int n) { return FakeRunner::Behaviour{n, 101}; };
    EXPECT_EQ(runBothWays(property).failure.kind, FailureKind::StepLimit);
}

TEST_F(Batching, NoInputIsSentAheadThatAResultMayHaveShaped) {
    int carried = 0;
    const auto chained = [&] { forCases(50, [&] { carried = f(carried + 1); }); };
    const auto examples = [] {
        for (int n = 0; n < 50; ++n) f(f(n));
    };
    for (const std::function<void()>& body : {std::function(chained), std::function(examples)}) {
        calibrate(body);
        carried = 0;
        EXPECT_EQ(runCheck(body).verdict, Verdict::Passed);
    }
    EXPECT_EQ(runner.batchSizes, Sizes{});
}

TEST_F(Batching, NorOneThatAResultShapedThroughAStaticVariable) {
    const auto carrying = [] {
        lastResult = 0;
        detail::checkFunction(&carriedInAStatic);
    };
    calibrate(carrying);
    EXPECT_EQ(runCheck(carrying).verdict, Verdict::Passed);
    EXPECT_EQ(runner.batchSizes, Sizes{});
}

TEST_F(Batching, NoBatchEndsWhereAResultCallsForMore) {
    const auto branching = [] { detail::checkFunction(&againForSomeResults); };
    calibrate(branching);
    EXPECT_EQ(runCheck(branching).verdict, Verdict::Passed);
    EXPECT_EQ(runner.batchSizes, Sizes{});
}

TEST_F(Batching, AProgramThatLeavesItsScriptIsRunAgainUpToThere) {
    using protocol::Isolation;
    std::vector<Request> script = {requestOf(0, Isolation::Start)};
    for (int n = 1; n < 4; ++n) script.push_back(requestOf(n, Isolation::Continue));
    Caller caller(runner);
    caller.expect({{0, script}});
    caller.call(script[0]);
    caller.call(script[1]);
    caller.call(requestOf(7, Isolation::Continue));
    caller.call(script[3]);
    EXPECT_EQ(inputsOf(runner.requests), (std::vector{0, 1, 2, 3, 0, 1, 7, 3}));
    EXPECT_EQ(runner.restarts, 1);
}

TEST_F(Batching, AReplyFromBeforeAFileWasWrittenIsNotUsed) {
    const std::vector<Request> script(3, requestOf(1, protocol::Isolation::Alone));
    runner.answer = [&](int) { return FakeRunner::Behaviour{runner.hasChangedFiles() ? 2 : 1}; };
    Caller caller(runner);
    caller.expect({{0, script}});
    const std::string before = caller.call(script[0]).value;
    caller.putFile({"new.txt", ""}, protocol::Isolation::Alone);
    EXPECT_NE(caller.call(script[1]).value, before);
}

TEST(Script, HasOnlyLongRunsOfShortAndQuietCalls) {
    Reply quiet;
    quiet.ending = Ending::Returned;
    Reply printing = quiet, slow = quiet;
    printing.output = "1";
    slow.cost.blocks = 1'000'000;
    ScriptWriter writer;
    for (const auto& [count, breaker] : {std::pair{9, printing}, {3, slow}, {10, Reply()}}) {
        for (int n = 0; n < count; ++n) {
            writer.add(requestOf(n, protocol::Isolation::Alone), quiet,
                       ScriptWriter::Result::HandedOn);
        }
        writer.add(requestOf(-1, protocol::Isolation::Alone), breaker,
                   ScriptWriter::Result::Compared);
    }
    const std::vector<CallSequence> script = readScript(writer.script());
    ASSERT_EQ(script.size(), 2);
    EXPECT_EQ(inputsOf(script[0].requests), (std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8}));
    EXPECT_EQ(script[1].first, 14);
    EXPECT_EQ(script[1].requests.size(), 10);
    Reply thrown;
    thrown.ending = Ending::Exception;
    writer.add(requestOf(0, protocol::Isolation::Alone), thrown, ScriptWriter::Result::HandedOn);
    EXPECT_EQ(writer.script(), "");
}

}  // namespace assay
