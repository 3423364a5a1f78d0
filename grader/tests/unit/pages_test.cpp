#include <gtest/gtest.h>

#include "course/pages/figures.hpp"
#include "course/pages/views.hpp"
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
    const NameHider hide(
        Result{.student = {"Max-Søren-7", "Søren, Max", "101", "", "msoren", "m@example.edu"}});
    EXPECT_EQ(hide.inCode("// max Soren, M@example.edu, hw_msoren.cpp\nmax(Maximum, 101)"),
              "// ▒▒▒ ▒▒▒, ▒▒▒, hw_▒▒▒.cpp\nmax(Maximum, 101)");
}

}  // namespace
}  // namespace assay
