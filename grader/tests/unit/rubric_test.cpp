#include "rubric/rubric.hpp"

#include <gtest/gtest.h>

#include "score/late.hpp"
#include "score/score.hpp"
#include "temporary_folder.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

Rubric load(const std::string& text) {
    const TemporaryFolder folder;
    writeFile(folder.path() / "rubric.yaml", text);
    return loadRubric(folder.path() / "rubric.yaml");
}

std::string withCriteria(const Strings& criteria) {
    return "format: 1\nproblems:\n  - id: p\n    criteria:\n      - {" +
           join(criteria, "}\n      - {") + "}\n";
}

void expectRefused(const std::string& text, const std::string& part) {
    try {
        load(text);
        ADD_FAILURE() << "accepted: " << text.substr(0, 200);
    } catch (const InputError& error) {
        EXPECT_TRUE(contains(error.what(), part)) << error.what();
    }
}

// A, B and C pass; X fails; E is faulty.
Result scored(const Strings& criteria) {
    Evidence evidence;
    for (const auto& [name, verdict] : {std::pair{"A", Verdict::Passed},
                                        {"B", Verdict::Passed},
                                        {"C", Verdict::Passed},
                                        {"X", Verdict::Failed},
                                        {"E", Verdict::Error}}) {
        evidence.checks.push_back({name, verdict});
    }
    Result result;
    result.problems = {scoreProblem({load(withCriteria(criteria)).problems[0],
                                     {Language::Cpp, {{"p.cpp", "p.cpp", ""}}},
                                     evidence})};
    result.addUp();
    return result;
}

}  // namespace

TEST(Rubric, AManualCriterionListsDeductions) {
    const std::string manual = "id: s, points: 2, manual: true, deductions: ";
    const Rubric rubric = load(withCriteria(
        {manual + "[{id: a, text: Long, points: 0.5}, {id: b, text: Unclear, points: −1}]"}));
    const std::vector<ListedDeduction>& listed = rubric.problems[0].criteria[0].deductions;
    EXPECT_EQ(listed.at(0).points, Rational(1, 2));
    EXPECT_EQ(listed.at(1).points, 1);
    expectRefused(withCriteria({manual + "[{id: a, text: Long, points: 3}]"}), "worth only 2");
    expectRefused(withCriteria({manual + "[{id: a, points: 1}]"}), "'text' is missing");
    expectRefused(
        withCriteria({"id: s, points: 2, checks: A, deductions: {id: a, text: T, points: 1}"}),
        "only a manual criterion");
}

TEST(Rubric, FaultsGiveTheLineAndASuggestion) {
    expectRefused(withCriteria({"id: a, pionts: 1, checks: A"}),
                  "rubric.yaml:5:17: unknown key 'pionts'; did you mean 'points'?");
    expectRefused(withCriteria({"id: a, points: 1, points: 2, checks: A"}),
                  ":5:28: duplicate key 'points'; keep only one");
    expectRefused(withCriteria({"id: a, points: -1, checks: A"}),
                  ":5:25: 'points' cannot be negative");
    expectRefused(withCriteria({"id: a, points: '1,5', checks: A"}), "'1,5' is not a number");
    expectRefused(withCriteria({"id: a, points: 1"}), "has no checks");
    expectRefused(withCriteria({"id: a, points: 1, checks: A", "id: a, points: 1, checks: A"}),
                  ":6:14: duplicate id 'a'");
    expectRefused(withCriteria({"id: a, points: 1, checks: A"}) + "    points: 2\n",
                  ":6:13: the points don't add up: this says 2, but the criteria make 1");
    expectRefused(withCriteria({"id: a, points: 1, checks: A, requires: b",
                                "id: b, points: 1, checks: A, requires: a"}),
                  "cycle: p.a -> p.b -> p.a");
    expectRefused(withCriteria({"id: first, points: 1, checks: A, requires: frist"}),
                  "did you mean 'first'?");
    expectRefused("format: 1\nproblems:\n\t- id: p\n", ":3:1: indented with a tab");
    expectRefused("format: 2\nfuture: 1\n", "needs a newer Assay");
    expectRefused("", "'format' is missing");
}

TEST(Rubric, AllFaultsAreReportedAtOnce) {
    expectRefused(withCriteria({"id: a, points: -1, checks: A",
                                "id: b, points: 1, checks: A, visibility: hiden"}),
                  "did you mean 'hidden'?");
}

TEST(Rubric, SizeAliasesAndDepthAreLimited) {
    std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 10; ++level) {
        const std::string name = "a" + std::to_string(level);
        bomb.append(name)
            .append(": &")
            .append(name)
            .append(" [")
            .append(join(Strings(10, "*a" + std::to_string(level - 1)), ", "))
            .append("]\n");
    }
    expectRefused(bomb, "more than the limit of 50000 values");
    expectRefused(std::string(300'000, '#'), "larger than the limit of 256 KiB");
    expectRefused("a: " + std::string(100, '[') + std::string(100, ']'), "nested deeper");
    expectRefused("a: &a [*a]", "contains itself");
}

TEST(Rubric, ALeadingZeroIsNotOctal) {
    EXPECT_EQ(load(withCriteria({"id: a, points: 010, checks: A"})).problems[0].criteria[0].points,
              10);
}

TEST(Rubric, WhatIsWrittenReadsBack) {
    const std::string text = toYaml(load(
        withCriteria({"id: a, points: 1/3, checks: [A, B], hint: 'x: y', tiers: {1: 1, n^2: 0.5}",
                      "id: b, points: 2, manual: true, visibility: after_published"}) +
        "late: {due: '2026-12-05 23:59 -05:00', penalty_per_day: 12.5%, cutoff_days: 3}\n"));
    EXPECT_TRUE(contains(text, "points: 1/3") && contains(text, "12.5%"));
    EXPECT_EQ(toYaml(load(text)), text);
}

TEST(Scoring, ProportionalCriteriaShareTheirPoints) {
    const Result result = scored({"id: a, points: 1, checks: [A, B, X], scoring: proportional",
                                  "id: b, points: 1, checks: [A, X]"});
    EXPECT_EQ(result.score, Rational(2, 3));
    EXPECT_EQ(result.problems[0].criteria[0].status, Status::Partial);
    EXPECT_EQ(resultFromJson(toJson(result))->score, Rational(2, 3));
}

TEST(Scoring, ExtraCreditAddsToTheScoreOnly) {
    const Result result = scored(
        {"id: a, points: 1, checks: A", "id: b, points: 2, checks: B, extra_credit: true",
         "id: c, points: 4, checks: X, extra_credit: true", "id: d, points: 8, manual: true"});
    EXPECT_EQ(result.score, 3);
    EXPECT_EQ(result.maxScore, 9);
    EXPECT_FALSE(result.lostPoints());
}

TEST(Scoring, AFailedPrerequisiteSkipsButAFaultyOneIsAnError) {
    const Result result =
        scored({"id: a, points: 1, checks: A, requires: x", "id: x, points: 1, checks: X",
                "id: b, points: 1, checks: B, requires: e", "id: e, points: 1, checks: E"});
    EXPECT_EQ(result.problems[0].criteria[0].status, Status::Skipped);
    EXPECT_EQ(result.problems[0].criteria[2].status, Status::Error);
    EXPECT_EQ(result.standing, Standing::Error);
}

TEST(Lateness, CountsDaysBegunAfterTheGrace) {
    using namespace std::chrono_literals;
    LatePolicy policy;
    policy.grace = 15min;
    const Instant due;
    EXPECT_EQ(daysLate(policy, due, due + 15min), 0);
    EXPECT_EQ(daysLate(policy, due, due + 15min + 1s), 1);
    EXPECT_EQ(daysLate(policy, due, due + 24h), 1);
    EXPECT_EQ(daysLate(policy, due, due + 24h + 1s), 2);
}

}  // namespace assay
