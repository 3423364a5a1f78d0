#include <gtest/gtest.h>

#include "course/pages/figures.hpp"
#include "course/pages/page.hpp"
#include "course/pages/views.hpp"
#include "report/ci_formats.hpp"
#include "report/fixes.hpp"
#include "report/summary.hpp"
#include "review/anonymity.hpp"
#include "review/same_code.hpp"
#include "source/description.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

CriterionResult failing(const std::string& id, FailureKind kind, const std::string& call) {
    return {.id = id,
            .title = id,
            .status = Status::Failed,
            .maxScore = 1,
            .failure = {.kind = kind, .message = "wrong", .counterexample = call}};
}

Result resultWith(std::vector<CriterionResult> criteria) {
    return {.problems = {{.id = "p", .file = "p.cpp", .criteria = std::move(criteria)}}};
}

TEST(Templates, EscapeEveryValueAndRefuseToDoOtherwise) {
    EXPECT_EQ(renderTemplateText("<p title='{{a}}'>{{#b}}{{.}}{{/b}}{{^c}}none{{/c}}",
                                 {{"a", "'<{{b}}>\x1b"}, {"b", Strings{"&", "\xff"}}, {"c", ""}}),
              "<p title='&#39;&lt;{{b}}&gt;\\x1b'>&amp;\\xffnone");
    for (const char* text : {"{{{a}}}", "{{&a}}", "{{ & a}}", "{{=[ ]=}}", "{{#a}}"})
        EXPECT_THROW(renderTemplateText(text, View::object()), GraderError) << text;
}

TEST(Mistakes, AStudentCountsUnderEachButOneBugIsOneCard) {
    const CriterionResult method = failing("recursion", FailureKind::Method, "f(9)");
    const Result both = resultWith({failing("large", FailureKind::WrongAnswer, "f(100)"),
                                    failing("small", FailureKind::WrongAnswer, "f(1)"), method});
    const Result other = resultWith({failing("recursion", FailureKind::Method, "f(12)")});
    const std::vector<Mistake> mistakes = commonMistakes({&both, &other});
    ASSERT_EQ(mistakes.size(), 2U);
    EXPECT_EQ(mistakeView(mistakes[0])["heading"], "2 students miss “recursion”");
    EXPECT_EQ(mistakeView(mistakes[1])["short_call"], "f(1)");
}

TEST(Mistakes, AnInputIsMarkedHiddenUnlessAVisibleCriterionShowsIt) {
    CriterionResult secret = failing("secret", FailureKind::WrongAnswer, "f(1)");
    secret.visibility = Visibility::Hidden;
    const Result one = resultWith({secret});
    const Result other = resultWith({failing("open", FailureKind::WrongAnswer, "f(1)")});
    EXPECT_EQ(mistakeView(commonMistakes({&one}).at(0))["hidden"], true);
    EXPECT_EQ(mistakeView(commonMistakes({&one, &other}).at(0))["hidden"], false);
}

TEST(Mistakes, ASecondBugOfTheSameStudentsIsListed) {
    const Result result = resultWith({failing("a", FailureKind::WrongAnswer, "f(100)"),
                                      failing("b", FailureKind::WrongAnswer, "f(-1)"),
                                      failing("c", FailureKind::Crash, "f(0)")});
    const std::vector<Mistake> mistakes = commonMistakes({&result});
    ASSERT_EQ(mistakes.size(), 2U);
    EXPECT_EQ(mistakeView(mistakes[0])["short_call"], "f(-1)");
    EXPECT_EQ(mistakeView(mistakes[0])["others"].at(0)["call"], "f(100)");
    EXPECT_EQ(mistakeView(mistakes[1])["short_call"], "f(0)");
}

TEST(Fixes, AreRankedByTheirOwnCostAfterWhatIsMissing) {
    CriterionResult again = failing("c", FailureKind::Crash, "f(22)");
    again.cause = "b";
    Result result = resultWith({failing("a", FailureKind::WrongAnswer, "f(1)"),
                                failing("b", FailureKind::Crash, "f(22)"), again});
    EXPECT_TRUE(contains(renderSummary(result), "Fix first: \"b\", which costs 2 points."));
    EXPECT_TRUE(contains(between(renderFeedbackPage(result), "<ol class=\"fixes\">", "</li>"),
                         ": b</span><span class=\"points\">2 points lost"));
    result.problems.push_back(
        {.id = "q", .title = "Q", .criteria = {failing("d", FailureKind::None, "")}});
    Strings costs;
    for (const Fix& fix : thingsToFix(result))
        costs.push_back(fix.problem->id + fix.cost.decimal());
    EXPECT_EQ(costs, (Strings{"q1", "p2", "p1"}));
    EXPECT_EQ(firstThingToFix(result),
              "Fix first: Q, the file that was not handed in, which costs 1 point.");
}

TEST(Gradescope, HidesNoTestAndShowsNoFlag) {
    CriterionResult secret = failing("secret", FailureKind::WrongAnswer, "f(77)");
    secret.visibility = Visibility::Hidden;
    Result result = resultWith({failing("open", FailureKind::WrongAnswer, "f(1)"), secret});
    result.problems[0].flags = {{DoubtKind::ImplausibleCount}};
    json::Value report = json::Value::parse(renderGradescope(result));
    EXPECT_EQ(report["output"], "");
    EXPECT_EQ(report["extra_data"]["flags"].size(), 1U);
    ASSERT_EQ(report["tests"].size(), 2U);
    for (json::Value& test : report["tests"]) {
        EXPECT_EQ(test["visibility"], "visible");
        EXPECT_EQ(test["max_score"], 1);
        EXPECT_FALSE(contains(test.dump(), "77") || contains(test.dump(), "secret"));
    }
}

TEST(HiddenNames, GoForTeamMatesAndClassmatesAndWhenRunTogether) {
    const Identity wei{"wli", "Wei Li"};
    ClassNames names;
    names.add(wei, "Owls");
    names.add({"zash", "Zoë Ash"}, "Owls");
    names.add({"wlong", "Will Long"}, "");
    const NameHider hide(names, {.student = wei, .team = "Owls"});
    EXPECT_EQ(hide("WeiLi_mile.cpp liwei2.c weilihw.zip ZOË-ASH.c"),
              "▒▒▒_mile.cpp ▒▒▒2.c ▒▒▒.zip ▒▒▒.c");
    EXPECT_EQ(hide("“Will” and zoe will take long lists"), "“▒▒▒” and ▒▒▒ will take long lists");
    EXPECT_EQ(hide.inCode("Long li = WillLong();"), "Long li = ▒▒▒();");
    EXPECT_EQ(hide.restore("Ask ▒▒▒, not ▒▒▒.", "Wei or Will"), "Ask Wei, not Will.");
    EXPECT_THROW(hide.restore("Ask ▒▒▒.", "Wei or Will"), InputError);
}

TEST(Mistakes, ADrawingKeepsItsSpaces) {
    const Result result = resultWith({failing("a", FailureKind::Crash, R"(f({"#  #", " ## "}))")});
    EXPECT_EQ(mistakeView(commonMistakes({&result}).at(0))["calls"],
              "f({\n  \"#  #\",\n  \" ## \"})");
}

TEST(Pages, OneCauseIsExplainedOnce) {
    CriterionResult again = failing("b", FailureKind::Crash, "f(1)");
    again.cause = "a";
    const Result result = resultWith({failing("a", FailureKind::Crash, "f(1)"), again,
                                      failing("c", FailureKind::Crash, "f(2)")});
    const View criteria = problemView(result.problems[0], Audience::Student)["criteria"];
    EXPECT_EQ(criteria[1]["same_as"], "a");
    EXPECT_TRUE(criteria[1]["failure"].is_null());
    EXPECT_EQ(criteria[2]["failure"]["calls"], "f(2)");
}

TEST(Pages, ASharedCauseHidesNeitherAMarkersCommentNorAPrerequisite) {
    CriterionResult marked = failing("b", FailureKind::None, ""), skipped = marked;
    marked.cause = skipped.cause = "a";
    marked.markedFor = "hash";
    marked.failure.message = "marked by the instructor: close";
    skipped.status = Status::Skipped;
    skipped.failure.message = "needs a";
    const Result result = resultWith({failing("a", FailureKind::Crash, "f(1)"), marked, skipped});
    const View criteria = problemView(result.problems[0], Audience::Student)["criteria"];
    EXPECT_EQ(criteria[1]["failure"]["message"], marked.failure.message);
    EXPECT_EQ(criteria[2]["failure"]["message"], "needs a");
}

TEST(Pages, QuotedWordsAreCodeAndStayText) {
    const auto shown = [](const std::string& text) {
        return renderTemplateText("{{> parts/prose.html}}", proseView(text));
    };
    EXPECT_EQ(shown("`<` in place of `<=`"), "<code>&lt;</code> in place of <code>&lt;=</code>");
    EXPECT_EQ(shown("a stray `'`'`"), "a stray `&#39;`&#39;`");
}

TEST(Pages, AGridArgumentIsDrawnIfItsCheckDrewNothing) {
    const auto drawn = [](const std::string& call) { return picturesOf({.counterexample = call}); };
    EXPECT_EQ(drawn("f(2, {{1, -2}, {3, 4}})").at(0).rows.at(0).at(1).text, "-2");
    EXPECT_EQ(drawn(R"(f({"# #", "#  "}))").at(0).rows.at(1).at(0).ink, Ink::Wall);
    for (const char* call :
         {"f({1, 2})", "f({{1}, {2, 3}})", "f({{1, 2}, {3, …", R"(f({"a", "b"}))"})
        EXPECT_TRUE(drawn(call).empty()) << call;
}

TEST(Descriptions, KeepWordsAndRecurrencesAndDropCodeAndTheStub) {
    const std::string stub =
        "// Describe it here.\nint f() {\n    return 0;  // Replace this.\n}\n";
    const std::string source =
        "// Describe it here.\n"
        "// We fill the table from the corner (the last square);\n"
        "// best(r, c) = a[r][c] + max(best(r + 1, c), best(r, c + 1))\n"
        "int f() {\n"
        "    // for (int i = 0; i < n; ++i) {\n"
        "    //     std::cout << \"here is the total\" << total;\n"
        "    // }\n"
        "    /* const long long best = g(n);\n"
        "       return best; */\n"
        "    int a = 1;  // one row is enough\n"
        "    return a;  // Replace this.\n"
        "}\n";
    EXPECT_EQ(withoutStubText(descriptionIn(source), {stub}),
              "We fill the table from the corner (the last square);\n"
              "best(r, c) = a[r][c] + max(best(r + 1, c), best(r, c + 1))\n\n"
              "(line 10) one row is enough");
}

TEST(SameCode, IgnoresCommentsAndSpacingButNotLiterals) {
    const auto hash = [](const std::string& text) {
        return hashOfCode({{"p.cpp", "p.cpp", text}});
    };
    const std::string original = hash("// By Ann\nint a = 1'000; f(\"x y\", '1');");
    EXPECT_EQ(hash("int  a=1'000; /* By Bo */\n\tf(\"x y\",'1');"), original);
    EXPECT_NE(hash("int a = 1'000; f(\"x  y\", '1');"), original);
    EXPECT_NE(hash("int a = 1'000; f(\"x y\", '2');"), original);
    EXPECT_NE(hash("inta = 1'000; f(\"x y\", '1');"), original);
}

TEST(HiddenNames, GoFromTextButNotFromCode) {
    const Identity max{"Max-Søren-7", "Søren, Max", "101", "", "msoren", "m@example.edu"};
    ClassNames names;
    names.add(max, "");
    const NameHider hide(names, {.student = max});
    EXPECT_EQ(hide.inCode("// max Soren, M@example.edu, hw_msoren.cpp\nmax(Maximum, 101)"),
              "// ▒▒▒, ▒▒▒, hw_▒▒▒.cpp\nmax(Maximum, 101)");
}

}  // namespace
}  // namespace assay
