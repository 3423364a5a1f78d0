#include "engine/near_miss.hpp"

#include <gtest/gtest.h>

#include "intake/obstacles.hpp"
#include "intake/source_facts.hpp"
#include "report/ci_formats.hpp"
#include "report/fixes.hpp"
#include "report/student_view.hpp"
#include "report/terminal.hpp"
#include "report/wording.hpp"
#include "score/near_miss_share.hpp"
#include "score/score.hpp"
#include "util/error.hpp"
#include "util/json.hpp"

namespace assay {
namespace {

/// Lets every variant through the screen, or none.
struct FakeJudge : EditJudge {
    std::vector<Diagnostic> findErrors(const Answer& /*answer*/) override { return {}; }
    bool traces() override { return false; }
    Evidence screen(const Answer& /*answer*/, const Strings& /*checks*/,
                    const Screening& screening) override {
        Evidence evidence{.error = error};
        ++builds;
        screened += screening.variants.size();
        if (error.empty()) {
            evidence.checks.push_back({"", verdict});
            evidence.checks[0].trial = {screening.variants[0]};
            evidence.checks[0].trial->likeness = likeness;
            evidence.checks[0].trial->checksPassed = checksPassed;
            if (builds == passesAt) evidence.checks[0].verdict = Verdict::Passed;
        }
        return evidence;
    }
    bool isRight(const Answer& /*answer*/) override { return ++graded == rightAt; }
    std::optional<WrongAnswer> examine(const Answer& answer) override {
        ++graded;
        return WrongAnswer{answer,
                           {.checks = {{"A", Verdict::Failed}}},
                           {"A"},
                           {edits::Context{rowOf(Language::C).dialect}}};
    }

    Verdict verdict = Verdict::Failed;
    std::string error;
    int graded = 0, rightAt = 0, likeness = 0, builds = 0, checksPassed = 0, passesAt = 0;
    std::size_t screened = 0;
};

bool searchWith(FakeJudge& judge, int lines = 200) {
    std::string body;
    for (int line = 0; line < lines; ++line) body += "if (a < b) a = b + 2;\n";
    const Answer answer{Language::C,
                        {{"a.c", "a.c", "int f(int a, int b) {" + body + "return a; }"}}};
    const Evidence evidence{.checks = {{"A", Verdict::Failed}}};
    return !searchForEdits({answer, evidence, {"A"}, {edits::Context{rowOf(Language::C).dialect}}},
                           judge)
                .empty();
}

// Three criteria of 2, 3 and 5 points, each with a check of its own.
struct Marking : testing::Test {
    Marking() {
        problem.id = problem.title = "p";
        problem.deliverables = {{.files = {"p.cpp"}}};
        problem.nearMissShare = Rational(3, 5);
        for (const auto& [name, points] : {std::pair("a", 2), {"b", 3}, {"c", 5}}) {
            problem.criteria.push_back({.id = std::string("p.") + name,
                                        .title = name,
                                        .points = points,
                                        .checks = {name},
                                        .hint = "think"});
        }
    }

    Examined withFacts(const Evidence& evidence) const {
        return {problem, answer, evidence, readSourceFacts(problem, answer, evidence)};
    }

    Examined failing(const std::map<std::string, Failure>& failures) const {
        Evidence evidence;
        for (const char* name : {"a", "b", "c"}) {
            evidence.checks.push_back(failures.contains(name)
                                          ? CheckOutcome{name, Verdict::Failed, failures.at(name)}
                                          : CheckOutcome{name, Verdict::Passed});
        }
        return withFacts(evidence);
    }

    ProblemResult mark(const std::map<std::string, Failure>& failures) const {
        return scoreProblem(failing(failures));
    }

    static Result whole(ProblemResult one) {
        Result result;
        result.problems = {std::move(one)};
        result.addUp();
        return result;
    }

    Result nearMiss() const {
        const Mending mending{{"p.cpp", 1, "a stray `- 1`", "- old\n+ new"}, false, failing({})};
        return whole(
            scoreProblem(failing({{"b", wrong("f(1)")}, {"c", wrong("f(2)")}}), {}, mending));
    }

    static Failure wrong(const char* call) {
        return {.kind = FailureKind::WrongAnswer, .message = "wrong", .counterexample = call};
    }
    static Failure crash(const char* call) {
        return {.kind = FailureKind::Crash,
                .message = "crashed",
                .counterexample = call,
                .location = {"p.cpp", 1}};
    }

    Problem problem;
    Answer answer{Language::Cpp, {{"p.cpp", "p.cpp", "int f(int n) { return n - 1; }"}}};
};

}  // namespace

TEST(EditSearch, TriesABoundedNumberOfCandidates) {
    FakeJudge judge;
    EXPECT_FALSE(searchWith(judge));
    EXPECT_GT(judge.screened, 600U);
    EXPECT_LE(judge.screened, 644U);
    EXPECT_EQ(judge.graded, 0);
}

TEST(EditSearch, LooksForASecondEditWithinTheSameBounds) {
    FakeJudge judge;
    judge.likeness = 500;
    EXPECT_FALSE(searchWith(judge, 4));
    EXPECT_TRUE(judge.graded == 1 || judge.graded == 2);
    EXPECT_LE(judge.builds, 4 + 4);  // Shared ones, and those of a single edit.
    EXPECT_LE(judge.screened, 644U);
}

TEST(EditSearch, KeepsRoomForASecondEditAfterAStrongLead) {
    FakeJudge judge;
    judge.likeness = 900;
    EXPECT_FALSE(searchWith(judge));
    EXPECT_GE(judge.graded, 1);
    EXPECT_LE(judge.screened, 644U);
}

TEST(EditSearch, GoesOnFromAnEditThatFailsOnlyOnVariedInputs) {
    FakeJudge judge;
    judge.checksPassed = judge.rightAt = 1;
    judge.passesAt = 3;  // After the shared build and the one of a single edit.
    EXPECT_TRUE(searchWith(judge, 1));
    EXPECT_EQ(judge.graded, 1);
}

TEST(EditSearch, AcceptsOnlyWhatGradingAccepts) {
    FakeJudge never, second;
    never.verdict = second.verdict = Verdict::Passed;
    second.rightAt = 2;
    EXPECT_FALSE(searchWith(never));
    EXPECT_EQ(never.graded, 3);
    EXPECT_TRUE(searchWith(second));
}

TEST(EditSearch, DoesNotTakeABrokenMachineForNoEdit) {
    FakeJudge judge;
    judge.error = "the disk is full";
    EXPECT_THROW(searchWith(judge), GraderError);
}

TEST_F(Marking, OnlyAnAnswerBelowTheShareIsSearched) {
    EXPECT_TRUE(mayGainAsNearMiss(problem, mark({{"c", wrong("f(1)")}})));
    EXPECT_FALSE(mayGainAsNearMiss(problem, mark({{"b", wrong("f(1)")}})));
    problem.criteria[0].selected = false;
    EXPECT_FALSE(mayGainAsNearMiss(problem, mark({{"c", wrong("f(1)")}})));
}

TEST_F(Marking, TwoSlipsEarnTheShareSquared) {
    const Mending mending{
        {.file = "p.cpp", .line = 1, .otherPlaces = {{"p.cpp", 4}}, .hasTwoSlips = true},
        false,
        failing({})};
    const Result result =
        whole(scoreProblem(failing({{"b", wrong("f(1)")}, {"c", wrong("f(2)")}}), {}, mending));
    EXPECT_EQ(result.score, Rational(36, 10));
    EXPECT_TRUE(contains(renderText(result, {}), "the slips at p.cpp:1 and 4"));
    EXPECT_FALSE(scoreProblem(failing({{"c", wrong("f(2)")}}), {}, mending).nearMiss);
}

TEST_F(Marking, TheShareSurvivesStoring) {
    Result stored = resultFromJson(toJson(nearMiss())).value();
    stored.addUp();
    EXPECT_EQ(stored.score, 6);
    EXPECT_EQ(stored.problems[0].nearMiss->points, 4);
}

TEST_F(Marking, AMarkByHandNeverMovesTheTotalTheWrongWay) {
    const auto totalWith = [&](std::size_t criterion, Rational score) {
        Result result = nearMiss();
        result.problems[0].criteria[criterion].score = score;
        result.addUp();
        return result.score;
    };
    EXPECT_EQ(totalWith(1, 1), 6);
    EXPECT_EQ(totalWith(2, 5), 7);
    EXPECT_EQ(totalWith(0, 0), 4);
}

TEST_F(Marking, AStudentSeesTheEditOnlyAfterTheDueDate) {
    const Result early = forStudent(nearMiss(), {});
    EXPECT_TRUE(
        contains(renderText(early, {}), "at p.cpp:1; the edit is shown after the due date"));
    EXPECT_FALSE(contains(toJson(early), "stray") || contains(toJson(early), "+ new"));
    EXPECT_TRUE(contains(renderText(forStudent(nearMiss(), {.dueDatePassed = true}), {}), "+ new"));
}

TEST_F(Marking, GradescopesTestsAddUpAndKeepTheEditBack) {
    const json::Value report = json::Value::parse(renderGradescope(nearMiss()));
    double sum = 0;
    for (const json::Value& test : report["tests"]) {
        sum += test["score"].get<double>();
        EXPECT_EQ(contains(test.dump(), "+ new"), test["visibility"] == "after_due_date");
    }
    EXPECT_EQ(sum, report["score"].get<double>());
    EXPECT_FALSE(contains(report["output"].dump(), "stray"));
    EXPECT_TRUE(contains(report["output"].dump(), "Your total is " + nearMiss().score.decimal()));
}

TEST_F(Marking, OneCauseIsReportedOnceAndFirst) {
    const std::string text = renderText(
        whole(mark({{"a", wrong("f(0)")}, {"b", crash("f(1)")}, {"c", crash("f(2)")}})), {});
    EXPECT_TRUE(text.starts_with("Fix first: \"b\", which costs 8 points.\n")) << text;
    EXPECT_TRUE(contains(text, "it also costs: c") && contains(text, "c   (same cause)")) << text;
    EXPECT_TRUE(contains(text, "f(0)") && !contains(text, "f(2)")) << text;
}

TEST_F(Marking, ASlipIsNotBlamedForWhatAMarkerTookOff) {
    Result result = nearMiss();
    const std::string before = firstThingToFix(result);
    EXPECT_TRUE(contains(before, "the slip at p.cpp:1")) << before;
    result.problems[0].criteria.push_back(
        {.id = "p.style", .status = Status::Partial, .score = 1, .maxScore = 2, .markedFor = "ab"});
    EXPECT_EQ(firstThingToFix(result), before);
}

TEST_F(Marking, AHintIsShownOnlyForItsKindOfFailure) {
    problem.criteria[0].hintFor = {FailureKind::WrongAnswer};
    EXPECT_EQ(mark({{"a", wrong("f(1)")}}).criteria[0].hint, "think");
    EXPECT_EQ(mark({{"a", crash("f(1)")}}).criteria[0].hint, "");
    EXPECT_EQ(mark({{"b", crash("f(1)")}}).criteria[1].hint, "think");
    EXPECT_EQ(mark({{"b", {FailureKind::Interface, "f is missing"}}}).criteria[1].hint, "");
}

TEST_F(Marking, AHintWaitsForTheCriteriaThatItRequires) {
    problem.criteria[1].hintPrerequisites = {"p.a"};
    EXPECT_EQ(mark({{"b", wrong("f(2)")}}).criteria[1].hint, "think");
    EXPECT_EQ(mark({{"a", wrong("f(1)")}, {"b", wrong("f(2)")}}).criteria[1].hint, "");
}

TEST_F(Marking, AZeroForNotCompilingIsFlaggedButNotOneForNoWork) {
    EXPECT_EQ(sentencesOf(scoreProblem(withFacts({.obstacle = "p.cpp does not compile"})).flags),
              Strings{"gets no points, because it does not compile or the checks cannot call it"});
    EXPECT_EQ(scoreProblem({problem, {}, findObstacle(problem, {}).value()}).flags, Doubts());
}

TEST_F(Marking, AZeroForAForbiddenNameIsNotFlaggedAsUnbuilt) {
    const Doubts hit = {{DoubtKind::UsesForbidden, {"p.cpp", "1", "<map> is not allowed here"}}};
    EXPECT_EQ(scoreProblem(withFacts({.obstacle = "p.cpp uses something", .flags = hit})).flags,
              hit);
}

TEST_F(Marking, ANearMissThatDoesNotCompileIsFlaggedOnlyIfItsEditDropsAStatement) {
    const Examined broken = withFacts({"p.cpp does not compile", {{{"p.cpp", 1}, "expected ;"}}});
    const ProblemResult mended =
        scoreProblem(broken, {}, Mending{{"p.cpp", 1}, false, failing({})});
    EXPECT_EQ(mended.score, 6);
    EXPECT_TRUE(mended.flags.empty());
    EXPECT_EQ(scoreProblem(broken, {}, Mending{{"p.cpp", 1}, true, failing({})}).flags.size(), 1U);
}

TEST_F(Marking, ScoringGoesByTheFactsAndNotByTheText) {
    problem.criteria = {{.id = "p.a", .points = 1, .checks = {"a"}, .statedBound = true}};
    answer.files[0].text = "// Time: O(n^3)";
    Examined examined = withFacts({.checks = {{"a", Verdict::Passed, {}, Growth{.exponent = 2}}}});
    EXPECT_EQ(scoreProblem(examined).criteria[0].score, 0);
    examined.facts.analysis.bounds = {{"O(n^2)", 2, 1}};
    EXPECT_EQ(scoreProblem(examined).criteria[0].score, 1);
}

TEST_F(Marking, ABoundThatEarnsNothingIsFlaggedIfAnyCommentMentionsOne) {
    problem.criteria = {{.id = "p.a", .points = 1, .checks = {"a"}, .statedBound = true}};
    answer.files.push_back({"b.cpp", "b.cpp", "", Use::IfNeeded});
    const auto flagsWith = [&](std::size_t file, const std::string& text) {
        answer.files[0].text = answer.files[1].text = "";
        answer.files[file].text = "\n" + text;
        const ProblemResult result = scoreProblem(
            withFacts({.checks = {{"a", Verdict::Passed, {}, Growth{.exponent = 2}}}}));
        EXPECT_EQ(result.criteria[0].score, 0) << text;
        return result.flags;
    };
    for (const char* comment :
         {"// Time: O(n^3)", "// The memory and the loops are O(n^2)", "// O[n^2]", "// O(n^2",
          "// about n² steps", "// it grows quadratically", "// n squared", "// does n*n things",
          "// Ω(n)", "// Laufzeit: n^2", "// Complexity: one pass for each pair", "// order n"})
        EXPECT_EQ(flagsWith(0, comment), (Doubts{{DoubtKind::RejectedBound, {"p.cpp", "2"}}}))
            << comment;
    EXPECT_EQ(flagsWith(1, "// Time: O(n^2)"),
              (Doubts{{DoubtKind::RejectedBound, {"b.cpp", "2"}}}));
    for (const char* text : {"", "// Time: O(?)", "// Time: O(...)", "// Calls foo(n) each time.",
                             "int linear = O(n);"})
        EXPECT_EQ(flagsWith(0, text), Doubts()) << text;
}

TEST_F(Marking, ABoundThatLowersANearMissIsFlagged) {
    problem.criteria[0].statedBound = true;
    answer.files[0].text = "// Time: O(n^3)";
    Examined edited = failing({});
    edited.evidence.checks[0].growth = Growth{.exponent = 2};
    const ProblemResult result = scoreProblem(failing({{"a", wrong("f(0)")}, {"c", wrong("f(2)")}}),
                                              {}, Mending{{}, false, edited});
    EXPECT_EQ(result.score, Rational(24, 5));
    EXPECT_EQ(result.flags, (Doubts{{DoubtKind::RejectedBound, {"p.cpp", "1"}}}));
}

TEST_F(Marking, AnUnclearBoundGetsThePointsAndAFlag) {
    problem.criteria = {{.id = "p.a", .points = 1, .checks = {"a"}, .statedBound = true}};
    Evidence evidence{.checks = {{"a", Verdict::Passed, {}, Growth{.exponent = 2}}}};
    const auto outcomeOf = [&](const char* comment) {
        answer.files[0].text = comment;
        const ProblemResult result = scoreProblem(withFacts(evidence));
        return std::pair(result.criteria[0].score == 1, result.flags.size() == 1);
    };
    EXPECT_EQ(outcomeOf("// Time: O(n^2)"), std::pair(true, false));
    EXPECT_EQ(outcomeOf("// It is O(n^2), or maybe O(n^3)."), std::pair(true, true));
    EXPECT_EQ(outcomeOf("// Time: O(n^3)\n// A table of O(n^2) cells."), std::pair(false, true));
}

}  // namespace assay
