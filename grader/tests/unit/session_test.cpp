#include "fake_runner.hpp"

namespace assay {
namespace {

using Behaviour = FakeRunner::Behaviour;

class Budgets : public WithFakeRunner {};
class Confirming : public WithFakeRunner {};
class Shrinking : public WithFakeRunner {
protected:
    CheckOutcome identityProperty(std::optional<RandomCase> only = {}) {
        const auto body = [] {
            forCases(50, [] {
                const int input = *rc::gen::resize(100, rc::gen::inRange(0, 1000));
                expectEqual(f(input), input);
            });
        };
        return runCheck(body, {.onlyCase = only});
    }
};
class Interface : public WithFakeRunner {
protected:
    void expectEveryCheckFails(Ending ending, const std::string& missing) {
        runner.answer = [=](int n) {
            return Behaviour{n, 10, n < 64 ? Ending::Returned : ending, "_Z1gi"};
        };
        const std::vector<std::function<void()>> bodies = {
            [] { expectSameWhenCalledAgain(f, 64, 65); },
            [] { measureGrowth(4096, [](int n) { f(n); }); }, [] { EXPECT_ANY_THROW(f(64)); },
            [] { forCases(1, [] { f(*rc::gen::resize(100, rc::gen::inRange(100, 1000))); }); }};
        for (const auto& body : bodies) {
            const Failure failure = runCheck(body).failure;
            EXPECT_EQ(failure.kind, FailureKind::Interface);
            EXPECT_EQ(failure.missing, missing);
            EXPECT_NE(failure.counterexample, "f(100)");
        }
    }
};
class CheckFiles : public WithFakeRunner {};
class Leaks : public WithFakeRunner {};
class Blaming : public WithFakeRunner {};
class Throwing : public WithFakeRunner {};

Behaviour right(int input) { return {input}; }

}  // namespace

TEST_F(Budgets, EndlessLoopsInOneCheckCostTheNextNothing) {
    runner.answer = [](int n) { return Behaviour{n, n < 0 ? FakeRunner::endless : 90'000'000}; };
    for (const int input : {-1, -2, -3}) {
        const Failure failure = runCheck([=] { f(input); }).failure;
        EXPECT_TRUE(failure.message.starts_with("did not finish in 100 million steps"));
    }
    EXPECT_EQ(runCheck([] { expectEqual(f(1), 1); }).verdict, Verdict::Passed);
    EXPECT_EQ(runner.tidyings, 4);
}

TEST_F(Budgets, ATimeoutInOneCheckDoesNotShortenTheNext) {
    runner.answer = [](int n) {
        return Behaviour{n, 1, n < 0 ? Ending::Blocked : Ending::Returned};
    };
    EXPECT_EQ(runCheck([] { f(-1); }).failure.kind, FailureKind::Blocked);
    runCheck([] { f(1); });
    EXPECT_EQ(runner.requests.back().allowance.idleSeconds, Limits().waitSeconds);
}

TEST_F(Budgets, CallsThatAreForgivenAreNotWaitedForEachTime) {
    runner.answer = [](int n) { return Behaviour{n, FakeRunner::endless}; };
    const CheckOutcome outcome = runCheck([] {
        for (int n = 0; n < 40; ++n) expectSameWhenCalledAgain(f, n, n);
    });
    EXPECT_EQ(outcome.verdict, Verdict::Passed);
    EXPECT_LT(outcome.steps, 3U * Limits().stepFloor);
}

TEST_F(Confirming, AFailureIsNotRememberedPastAFileThatCouldMendIt) {
    runner.answer = [this](int n) {
        if (n == 1) runner.files["made"];
        return Behaviour{n, 1, runner.hasChangedFiles() ? Ending::Returned : Ending::Exception,
                         "Missing"};
    };
    EXPECT_EQ(runCheck([] { f(2); }).verdict, Verdict::Failed);
    EXPECT_EQ(runCheck([] { f(1), f(2); }).verdict, Verdict::Passed);
    EXPECT_EQ(runCheck([] { f(2); }).verdict, Verdict::Failed);
}

TEST_F(Confirming, AnEndingThatDoesNotRepeatIsNoVerdict) {
    for (const Ending mishap :
         {Ending::Signal, Ending::OutOfTime, Ending::Blocked, Ending::OutOfMemory, Ending::Garbled,
          Ending::Exited, Ending::RunnerFault}) {
        runner.answer = [=, first = true](int n) mutable {
            return Behaviour{n, 1, std::exchange(first, false) ? mishap : Ending::Returned};
        };
        EXPECT_EQ(runCheck([] { expectEqual(f(1), 1); }).verdict, Verdict::Passed);
    }
    EXPECT_EQ(runner.restarts, 7);
}

TEST_F(Confirming, ACrashThatRepeatsIsTheStudents) {
    runner.answer = [](int n) { return Behaviour{n, 1, Ending::Signal, "11"}; };
    EXPECT_EQ(runCheck([] { f(1); }).failure.kind, FailureKind::Crash);
    EXPECT_EQ(runner.restarts, 1);
}

TEST_F(Confirming, ARunnerThatKeepsFailingIsAnError) {
    runner.answer = [](int n) { return Behaviour{n, 1, Ending::RunnerFault}; };
    EXPECT_EQ(runCheck([] { f(1); }).verdict, Verdict::Error);
}

TEST_F(Confirming, RunsThatNeverAgreeAreAnError) {
    runner.answer = [turn = 0](int n) mutable {
        return Behaviour{n, 1, ++turn % 2 == 0 ? Ending::Signal : Ending::OutOfTime};
    };
    EXPECT_EQ(runCheck([] { f(1); }).verdict, Verdict::Error);
}

TEST_F(Confirming, AProgramIsRepeatedFromItsStart) {
    std::vector<int> inputs;
    runner.answer = [&](int n) {
        inputs.push_back(n);
        return Behaviour{n, 1, inputs.size() == 3 ? Ending::Signal : Ending::Returned};
    };
    const CheckOutcome outcome = runCheck([] {
        f(7);
        const OneProgram program;
        for (const int n : {1, 2, 3}) expectEqual(f(n), n);
    });
    EXPECT_EQ(outcome.verdict, Verdict::Passed);
    EXPECT_EQ(inputs, (std::vector{7, 1, 2, 1, 2, 3}));
}

TEST_F(Shrinking, FindsTheSmallestWrongAnswer) {
    runner.answer = [](int n) { return right(n < 17 ? n : 0); };
    const Failure failure = identityProperty().failure;
    EXPECT_EQ(failure.counterexample + failure.message, "f(17)expected 17, got 0");
}

TEST_F(Shrinking, AnEndlessLoopIsShownAtItsSmallestWithTheFullLimit) {
    runner.answer = [](int n) { return Behaviour{n, n < 17 ? 10 : FakeRunner::endless}; };
    const CheckOutcome outcome = identityProperty();
    EXPECT_EQ(outcome.failure.counterexample, "f(17)");
    EXPECT_TRUE(outcome.failure.message.starts_with("did not finish in 100 million steps"));
    EXPECT_LT(outcome.steps, 3U * Limits().stepFloor);
}

TEST_F(Shrinking, NeverShowsAnInputThatFailsOnlyOnAProbe) {
    runner.answer = [](int n) {
        return Behaviour{n, n < 2 ? FakeRunner::endless / 2'000'000 : FakeRunner::endless};
    };
    const Failure failure = identityProperty().failure;
    EXPECT_EQ(failure.kind, FailureKind::StepLimit);
    EXPECT_NE(failure.counterexample, "f(0)");
    EXPECT_NE(failure.counterexample, "f(1)");
}

TEST_F(Shrinking, NeverShowsAnInputOnWhichOnlyTheMachineFailed) {
    runner.answer = [killed = false](int n) mutable {
        if (n == 0 && !std::exchange(killed, true)) return Behaviour{0, 1, Ending::Signal, "15"};
        return right(n < 17 ? n : 0);
    };
    EXPECT_EQ(identityProperty().failure.kind, FailureKind::WrongAnswer);
}

TEST_F(Shrinking, KeepsAWrongAnswerOverASlowerSmallerInput) {
    runner.answer = [](int n) { return Behaviour{-1, n < 5 ? FakeRunner::endless : 10}; };
    EXPECT_EQ(identityProperty().failure.counterexample, "f(5)");
}

TEST_F(Shrinking, AFailureOutlivesADiscard) {
    runner.answer = [](int n) {
        return Behaviour{n, 1, n > 3 ? Ending::Signal : Ending::Returned};
    };
    const CheckOutcome outcome = runCheck([] {
        forCases(20, [] {
            const int input = *rc::gen::inRange(0, 10);
            try {
                f(input);
            } catch (...) {
                RC_DISCARD("");
            }
        });
    });
    EXPECT_EQ(outcome.failure.counterexample, "f(4)");
}

TEST_F(Shrinking, RapidChecksOwnEntryIsSeededAndShrunk) {
    runner.answer = [](int n) { return right(n < 17 ? n : 0); };
    const auto body = [] { rc::check("identity", [](int n) { return f(n) == n; }); };
    const CheckOutcome outcome = runCheck(body);
    EXPECT_EQ(outcome.failure.counterexample, "f(17)");
    EXPECT_EQ(runCheck(body).steps, outcome.steps);
}

TEST_F(Blaming, TheCallWhoseValueFailed) {
    runner.answer = [](int n) { return right(n == 1 ? 100 : n); };
    const Failure failure = runCheck([] {
                                const int first = f(1);
                                for (const int n : {2, 3}) expectEqual(f(n), n);
                                expectEqual(first, 1);
                            }).failure;
    EXPECT_EQ(failure.counterexample + failure.message, "f(1)expected 1, got 100");
    EXPECT_TRUE(failure.earlierCalls.empty());
}

TEST_F(Blaming, AmongEqualValuesTheOneInTurn) {
    runner.answer = [](int) { return right(0); };
    const auto storing = [](int firstWanted, int secondWanted) {
        const int first = f(1), second = f(2);
        expectEqual(first, firstWanted);
        expectEqual(second, secondWanted);
    };
    EXPECT_EQ(runCheck([&] { storing(1, 0); }).failure.counterexample, "f(1)");
    EXPECT_EQ(runCheck([&] { storing(0, 2); }).failure.counterexample, "f(2)");
    const Failure direct = runCheck([] { f(1), expectEqual(f(2), 2); }).failure;
    EXPECT_EQ(direct.counterexample, "f(2)");
    EXPECT_TRUE(direct.earlierCalls.empty());
}

TEST_F(Blaming, EveryCallThatADerivedValueMayRestOn) {
    runner.answer = [](int n) { return right(10 * n); };
    const Failure sum = runCheck([] {
                            expectEqual(f(0), 0);
                            const int first = f(1), second = f(2);
                            expectEqual(first + second, 3);
                        }).failure;
    EXPECT_EQ(sum.earlierCalls, Strings{"f(1) /* gave 10 */"});
    EXPECT_EQ(sum.counterexample, "f(2)");
    const Failure nested = runCheck([] { expectEqual(f(f(1)), 1); }).failure;
    EXPECT_EQ(nested.earlierCalls, Strings{"f(1) /* gave 10 */"});
    EXPECT_EQ(nested.counterexample, "f(10)");
}

TEST_F(Blaming, WhereValuesCannotTellTheCallThatDiffersFromTheReference) {
    const auto body = [] {
        std::vector<int> results(9);
        for (int n = 0; n < 9; ++n) results[n] = f(n);
        expect(std::ranges::is_sorted(results), "out of order");
    };
    runner.answer = right;
    calibrate(body);
    runner.answer = [](int n) { return right(n == 4 ? 0 : n); };
    const Failure failure = runCheck(body).failure;
    EXPECT_EQ(failure.counterexample, "f(4)");
    EXPECT_TRUE(failure.earlierCalls.empty());
}

TEST_F(Blaming, NotARightCallThatGaveTheSameValueByChance) {
    const auto body = [] {
        const int seven = f(7);
        f(0);
        expectEqual(seven / 7, 1);
    };
    runner.answer = right;
    calibrate(body);
    runner.answer = [](int n) { return right(n / 2); };
    const Failure failure = runCheck(body).failure;
    EXPECT_EQ(failure.counterexample, "f(7)");
    EXPECT_EQ(failure.difference, "later: f(0) /* gave 0 */");
}

TEST_F(Blaming, AProgramEndsAtTheCallThatFailed) {
    runner.answer = [](int n) { return right(n == 2 ? 20 : n); };
    const Failure failure = runCheck([] {
                                const OneProgram program;
                                const std::vector<int> results = {f(1), f(2), f(3)};
                                for (const int n : {1, 2, 3}) expectEqual(results[n - 1], n);
                            }).failure;
    EXPECT_EQ(failure.earlierCalls, Strings{"f(1)"});
    EXPECT_EQ(failure.counterexample, "f(2)");
}

TEST_F(Throwing, AnExpectedExceptionDoesNotUndoAnEarlierFailure) {
    runner.answer = [](int n) {
        return Behaviour{n, 1, Ending::Exception, "Own\nBase std::exception \nno"};
    };
    EXPECT_EQ(runCheck([] { expectThrows("Base", [] { f(1); }); }).verdict, Verdict::Passed);
    EXPECT_EQ(runCheck([] { expectThrows("Other", [] { f(1); }); }).failure.message,
              "expected it to throw Other, but it threw Own");
    const CheckOutcome outcome = runCheck([] {
        expectThrows("Own", [] { f(1); });
        Session::current().noteAssertion("not so");
        expectThrows("Own", [] { f(2); });
    });
    EXPECT_EQ(outcome.verdict, Verdict::Failed);
}

TEST_F(Interface, WhatIsMissingIsNeverForgivenOrShrunk) {
    expectEveryCheckFails(Ending::Missing, "_Z1gi");
}

TEST_F(Interface, NorIsASignatureThatDiffers) { expectEveryCheckFails(Ending::Mismatched, ""); }

TEST_F(CheckFiles, EachCaseStartsWithOnlyWhatTheCheckWroteBeforeTheProperty) {
    runner.answer = [this](int) {
        return right(static_cast<int>((runner.files["log"] += "x").size()));
    };
    const CheckOutcome outcome = runCheck([] {
        working_folder::write("log", "ab");
        forCases(5, [] {
            expectEqual(f(0), 3);
            expectEqual(working_folder::read("log"), "abx");
        });
    });
    EXPECT_EQ(outcome.verdict, Verdict::Passed) << outcome.failure.message;
}

TEST_F(CheckFiles, ACrashIsRepeatedOnTheFilesThatItFirstMet) {
    runner.answer = [this](int n) {
        const bool crashes = (runner.files["log"] += "x") == "axx";
        return Behaviour{n, 1, crashes ? Ending::Signal : Ending::Returned, "11"};
    };
    const Failure failure = runCheck([] { working_folder::write("log", "a"), f(1), f(2); }).failure;
    EXPECT_EQ(failure.kind, FailureKind::Crash);
    EXPECT_EQ(failure.earlierCalls, Strings{R"(assay::working_folder::write("log", "a"))"});
}

TEST_F(CheckFiles, TheBudgetFollowsTheFile) {
    const auto body = [] {
        for (const char* size : {"1", "1000000"}) working_folder::write("size", size), f(0);
    };
    runner.answer = [this](int) { return Behaviour{0, std::stoull(runner.files["size"])}; };
    calibrate(body);
    runner.requests.clear();
    runCheck(body);
    EXPECT_EQ(runner.requests.at(0).allowance.steps, 100'000'000U);
    EXPECT_EQ(runner.requests.at(1).allowance.steps, 1'000'000'000U);
}

TEST_F(CheckFiles, AMachineThatAllowsNoWritingIsNotTheStudentsFault) {
    const auto body = [] { expectEqual(f(1), 1); };
    runner.answer = [this](int n) { return runner.files["out"], right(n); };
    calibrate(body);
    runner.answer = [](int) { return right(0); };
    EXPECT_EQ(runCheck(body).verdict, Verdict::Failed);
    runner.writable = false;
    EXPECT_EQ(runCheck(body).verdict, Verdict::Error);
}

TEST_F(CheckFiles, APathMustStayInside) {
    runner.answer = right;
    runCheck([] {
        for (const char* path : {"/a", "../a", "a/../../b", "", "a/"})
            EXPECT_THROW(working_folder::write(path, ""), std::invalid_argument) << path;
    });
    EXPECT_TRUE(runner.files.empty());
}

TEST_F(Leaks, OnlyTheSmallestLeakingCallIsTraced) {
    runner.answer = [](int n) { return Behaviour{n, 1, Ending::Returned, "", n < 17 ? 0 : 8}; };
    const auto body = [] {
        forCases(50, [] { f(*rc::gen::resize(100, rc::gen::inRange(0, 1000))), expectNoLeak(); });
    };
    EXPECT_EQ(runCheck(body).failure.frames, std::vector<std::uint64_t>{17});
    EXPECT_EQ(std::ranges::count(runner.requests, true, &Request::tracesLeaks), 1);
}

TEST_F(Shrinking, TheCaseThatFailedCanBeTriedAlone) {
    runner.answer = [](int n) { return Behaviour{n % 10 == 7 ? 0 : n}; };
    const RandomCase failed = identityProperty().failedCase.value();
    const auto verdictOnThatCase = [&] {
        runner.requests.clear();
        const Verdict verdict = identityProperty(failed).verdict;
        EXPECT_EQ(runner.requests.size(), 1U);
        return verdict;
    };
    EXPECT_EQ(verdictOnThatCase(), Verdict::Failed);
    runner.answer = right;
    EXPECT_EQ(verdictOnThatCase(), Verdict::Error);
    runner.answer = [](int n) { return Behaviour{n, FakeRunner::endless}; };
    EXPECT_EQ(verdictOnThatCase(), Verdict::Error);
}

TEST_F(Shrinking, ACaseThatRanAwayIsNotKeptToBeTriedAlone) {
    runner.answer = [](int n) { return Behaviour{n, n % 10 == 7 ? FakeRunner::endless : 1}; };
    const CheckOutcome outcome = identityProperty();
    EXPECT_EQ(outcome.verdict, Verdict::Failed);
    EXPECT_FALSE(outcome.failedCase);
}

}  // namespace assay
