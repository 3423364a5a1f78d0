#include "harness/time_share.hpp"

#include <gtest/gtest.h>

#include "util/lists.hpp"

namespace assay {
namespace {

/// On a clock of its own. Checks named `loop…` take ten seconds and fail, and the others take one.
class TimeShare : public testing::Test {
protected:
    void addCriterion(const std::string& prefix, bool isProportional) {
        Criterion criterion{.id = prefix, .proportional = isProportional};
        for (int number = 0; number < 20; ++number)
            criterion.checks.push_back(prefix + std::to_string(number));
        problem.criteria.push_back(criterion);
    }

    /// How many checks passed, failed, were not needed, and ran out of time.
    std::vector<int> countsWithin(int seconds, FailureKind kind = FailureKind::StepLimit) {
        Moment now;
        CheckerJob job{.checks = problem.checks()};
        job.deadline = now + std::chrono::seconds(seconds);
        const auto run = [&](const Strings& checks) {
            std::vector<CheckOutcome> outcomes;
            for (const std::string& name : checks) {
                const bool loops = name.starts_with("loop");
                now += std::chrono::seconds(loops ? 10 : 1);
                outcomes.push_back({name, loops ? Verdict::Failed : Verdict::Passed, {kind}});
            }
            return outcomes;
        };
        std::vector<int> counts(4);
        for (const CheckOutcome& outcome : runInTurns(problem, job, {}, run, [&] { return now; }))
            ++counts[outcome.verdict == Verdict::Passed ? 0 : 1 + static_cast<int>(outcome.skip)];
        return counts;
    }

    Problem problem;
};

TEST_F(TimeShare, AnEndlessLoopLeavesTimeForTheOtherCriteria) {
    addCriterion("loop", true);
    addCriterion("right", true);
    EXPECT_EQ(countsWithin(60), (std::vector{20, 4, 0, 16}));
    EXPECT_EQ(countsWithin(220), (std::vector{20, 20, 0, 0}));
}

TEST_F(TimeShare, NoCheckIsBegunAfterTheDeadlineHoweverQuickTheEarlierOnesWere) {
    addCriterion("loop", true);
    Strings& checks = problem.criteria[0].checks;
    for (int number = 0; number < 7; ++number) checks[number] = "right" + std::to_string(number);
    EXPECT_EQ(countsWithin(70), (std::vector{7, 7, 0, 6}));
    EXPECT_EQ(countsWithin(30), (std::vector{7, 3, 0, 10}));
}

TEST_F(TimeShare, ATurnOfOneCheckGoesToTheCriterionThatHasRunFewest) {
    addCriterion("a", true);
    addCriterion("b", true);
    CheckerJob job{.checks = problem.checks()};
    job.deadline = Moment();
    Strings order;
    while (order.size() < 4) {
        runInTurns(problem, job, {}, [&](const Strings& checks) {
            append(order, checks);
            return std::vector<CheckOutcome>{{checks[0], Verdict::Passed}};
        });
        std::erase(job.checks, order.back());
    }
    EXPECT_EQ(order, (Strings{"a0", "b0", "a1", "b1"}));
}

TEST_F(TimeShare, WhatIsEarnedIsReportedBeforeTheNextCheckBegins) {
    addCriterion("a", true);
    CheckerJob job{.checks = problem.checks()};
    Evidence reported;
    job.reportEarned = [&](Evidence earned) { reported = std::move(earned); };
    int begun = 0;
    runInTurns(problem, job, {.notes = {"of the build"}}, [&](const Strings& checks) {
        EXPECT_EQ(std::ranges::count(reported.checks, Verdict::Passed, &CheckOutcome::verdict),
                  (begun + 1) / 2);
        return std::vector<CheckOutcome>{
            {checks[0], begun++ % 2 == 0 ? Verdict::Passed : Verdict::Failed}};
    });
    EXPECT_EQ(begun, 20);
    EXPECT_EQ(reported.notes, Strings{"of the build"});
    EXPECT_EQ(std::ranges::count(reported.checks, Skip::OutOfTime, &CheckOutcome::skip), 10);
}

TEST_F(TimeShare, AllOrNothingStopsAtItsFirstFailureUnlessThatEarnsAShare) {
    addCriterion("loop", false);
    EXPECT_EQ(countsWithin(1000), (std::vector{0, 1, 19, 0}));
    EXPECT_EQ(countsWithin(1000, FailureKind::Layout), (std::vector{0, 20, 0, 0}));
}

TEST_F(TimeShare, ACheckStillRunsForAnotherCriterionThatNeedsIt) {
    addCriterion("loop", false);
    addCriterion("loop", true);
    EXPECT_EQ(countsWithin(1000), (std::vector{0, 20, 0, 0}));
}

}  // namespace
}  // namespace assay
