// Answers whose every call is costly are tried on fewer random cases.

#include "fake_runner.hpp"

namespace assay {
namespace {

class Skipping : public WithFakeRunner {
protected:
    static constexpr int cases = 100;
    static constexpr std::uint64_t costly = 75'000'000;

    /// The input is the case's size, so the requests show which cases ran.
    static void sizes() {
        forCases(cases, [] {
            const int size = *rc::gen::withSize([](int given) { return rc::gen::just(given); });
            expectEqual(f(size), size);
        });
    }

    static void examples() {
        for (int n = 0; n < cases; ++n) expectEqual(f(n), n);
    }

    void answerIn(std::uint64_t steps) {
        runner.answer = [=](int n) { return FakeRunner::Behaviour{n, steps}; };
    }

    std::vector<int> takeInputs() {
        std::vector<int> inputs;
        for (const Request& request : std::exchange(runner.requests, {}))
            inputs.push_back(static_cast<int>(wire::Reader(request.arguments).integer()));
        return inputs;
    }
};

}  // namespace

TEST_F(Skipping, TheCasesThatRunAreOfEverySizeAndAlwaysTheSame) {
    answerIn(costly);
    const CheckOutcome outcome = decide(sizes);
    const std::vector<int> inputs = takeInputs();
    EXPECT_EQ(outcome.verdict, Verdict::Passed);
    EXPECT_EQ(inputs, (std::vector{1, 2, 3, 5, 44, 84, 100}));
    EXPECT_EQ(outcome.skippedCases + inputs.size(), cases);
    decide(sizes);
    EXPECT_EQ(takeInputs(), inputs);
}

TEST_F(Skipping, LargeCasesStillRunAfterALateFirstSkip) {
    answerIn(7'600'000);
    decide(sizes);
    std::vector<int> inputs = takeInputs();
    std::erase_if(inputs, [](int size) { return size < 75; });
    EXPECT_EQ(inputs, (std::vector{75, 76, 78, 82, 86, 90, 94, 98, 100}));
}

TEST_F(Skipping, TheyAreCasesThatWouldRunAnyway) {
    const auto anyNumbers = [] { forCases(cases, [] { f(*rc::gen::arbitrary<int>()); }); };
    answerIn(1);
    decide(anyNumbers);
    const std::vector<int> all = takeInputs();
    answerIn(costly);
    decide(anyNumbers);
    const std::vector<int> some = takeInputs();
    EXPECT_EQ(some.at(4), all.at(43));
    EXPECT_EQ(some.back(), all.back());
}

TEST_F(Skipping, NoneForStepsThatFitTheSurplus) {
    answerIn(Limits().stepSurplus / cases);
    EXPECT_EQ(decide(sizes).skippedCases, 0);
    runner.answer = [](int n) { return FakeRunner::Behaviour{n, n < 3 ? costly : 1}; };
    EXPECT_EQ(decide(sizes).skippedCases, 0);
}

TEST_F(Skipping, NoneWithinTheFactorOfTheReference) {
    answerIn(costly / Limits().stepFactor);
    calibrate(sizes);
    answerIn(costly);
    EXPECT_EQ(decide(sizes).skippedCases, 0);
}

TEST_F(Skipping, CostlyGlobalsCountAndFreeClearingDoesNot) {
    runner.answer = [](int n) { return FakeRunner::Behaviour{.result = n, .loadSteps = costly}; };
    EXPECT_GT(decide(sizes).skippedCases, 0);
    runner.answer = [](int n) {
        return FakeRunner::Behaviour{.result = n, .bytesCleared = costly * protocol::bytesPerStep};
    };
    EXPECT_EQ(decide(sizes).skippedCases, 0);
}

TEST_F(Skipping, NoneInAMeasurementOrAProgram) {
    answerIn(costly);
    EXPECT_EQ(decide([] { measure(sizes); }).skippedCases, 0);
    EXPECT_EQ(decide([] { forCases(cases, [] { measure([] { f(1); }); }); }).skippedCases, 0);
    const auto measuredLast = [] {
        sizes();
        measure([] { f(1); });
    };
    EXPECT_EQ(decide(measuredLast).skippedCases, 0);
    const auto inOneProgram = [] {
        const OneProgram program;
        sizes();
    };
    EXPECT_EQ(decide(inOneProgram).skippedCases, 0);
}

TEST_F(Skipping, NeverFailsARightAnswer) {
    answerIn(costly);
    const CheckOutcome outcome = decide([] {
        int sum = 0;
        forCases(cases, [&] { sum += f(1); });
        expectEqual(sum, cases);
    });
    EXPECT_EQ(outcome.verdict, Verdict::Passed);
    EXPECT_EQ(outcome.skippedCases, 0);
}

TEST_F(Skipping, AFailureIsTheOneThatAllTheCasesShow) {
    runner.answer = [](int n) { return FakeRunner::Behaviour{n < 17 ? n : 0, costly}; };
    const CheckOutcome outcome = decide(sizes);
    EXPECT_EQ(outcome.failure.counterexample, "f(17)");
    EXPECT_EQ(outcome.skippedCases, 0);
}

TEST_F(Skipping, ExamplesEndWhenTheSurplusIsSpent) {
    answerIn(0);
    calibrate(examples);
    takeInputs();
    answerIn(costly);
    const CheckOutcome outcome = decide(examples);
    EXPECT_EQ(outcome.verdict, Verdict::Passed);
    EXPECT_EQ(takeInputs().size(), 11);
    EXPECT_EQ(outcome.skippedCases, cases - 11);
    answerIn(Limits().stepSurplus / cases);
    EXPECT_EQ(decide(examples).skippedCases, 0);
}

TEST_F(Skipping, ACheapBaseCaseDoesNotPayForOtherExamples) {
    answerIn(1);
    calibrate(examples);
    runner.answer = [](int n) { return FakeRunner::Behaviour{n, n % 2 == 0 ? 1 : costly}; };
    EXPECT_EQ(decide(examples).skippedCases, cases - 22);
}

TEST_F(Skipping, NoCaseIsCountedTwice) {
    const auto both = [] {
        sizes();
        examples();
    };
    answerIn(0);
    calibrate(both);
    takeInputs();
    answerIn(costly);
    const int skipped = decide(both).skippedCases;
    EXPECT_EQ(skipped + takeInputs().size(), 2 * cases);
}

TEST_F(Skipping, ExamplesStillCatchAnAnswerThatGetsEverSlower) {
    answerIn(0);
    calibrate(examples);
    runner.answer = [](int n) { return FakeRunner::Behaviour{n, 2'000'000ULL * n}; };
    EXPECT_EQ(decide(examples).failure.counterexample, "f(51)");
}

TEST_F(Skipping, NoExampleOfAProgramOrBeforeAMeasurement) {
    const auto measuredLast = [] {
        examples();
        measure([] { f(1); });
    };
    const auto inOneProgram = [] {
        const OneProgram program;
        examples();
    };
    answerIn(0);
    calibrate(measuredLast);
    answerIn(costly);
    const CheckOutcome outcome = decide(measuredLast);
    EXPECT_TRUE(outcome.measured);
    EXPECT_EQ(outcome.skippedCases, 0);
    answerIn(0);
    calibrate(inOneProgram);
    answerIn(costly);
    EXPECT_EQ(decide(inOneProgram).skippedCases, 0);
}

TEST_F(Skipping, ACheckThatCatchesEverythingRunsInFull) {
    const auto counted = [] {
        int right = 0;
        for (int n = 0; n < cases; ++n) {
            try {
                right += f(n) == n ? 1 : 0;
            } catch (...) {
            }
        }
        expectEqual(right, cases);
    };
    answerIn(costly);
    const CheckOutcome outcome = decide(counted);
    EXPECT_EQ(outcome.verdict, Verdict::Passed);
    EXPECT_EQ(outcome.skippedCases, 0);
}

}  // namespace assay
