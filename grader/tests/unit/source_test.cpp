#include <gtest/gtest.h>

#include "author/mutate.hpp"
#include "model/result.hpp"
#include "source/count_evasion.hpp"
#include "source/declarations.hpp"
#include "source/definitions.hpp"
#include "source/lexer.hpp"
#include "source/loop_variables.hpp"
#include "source/stated_bound.hpp"

namespace assay {
namespace {

Answer answerWith(const std::string& text, Language language = Language::Cpp) {
    return {language, {{"a", "a", text}}, {}, {}};
}

void expectDegree(double degree, std::initializer_list<const char*> sources) {
    for (const char* source : sources) {
        const std::vector<StatedBound> readings = readStatedBounds(source);
        EXPECT_EQ(readings.empty() ? -1 : readings[0].degree, degree) << source;
    }
}

}  // namespace

TEST(StatedBound, IsReadHoweverItIsTyped) {
    expectDegree(2, {"// Time: O(n^2)",
                     "// O(n²)",
                     "/* Θ(N*N) */",
                     "// time: o(n**2)",
                     "// O(n^2 log n)",
                     "// O( n ^ 2 )",
                     "// Theta(n x n)",
                     "// O(n*n*log(n))",
                     "// O(n^2 log^2 n)",
                     "// O(3n^2 + 2n)",
                     "// O(rows * cols)",
                     "// O(nm)",
                     "// $O(n^{2} \\log n)$",
                     "// O(n2)",
                     "// Time: n^2",
                     "// Running time is quadratic.",
                     "// O(n squared)",
                     "// O(n(n+1)/2)",
                     "// O(n·n)",
                     "// Big-O(n^2 lg n)",
                     "// O(n^2logn)",
                     "// Time Complexity - O(N^2)"});
    expectDegree(3, {"// O(n^3)", "// O(n³)", "// O(n * n^2)", "// O(n^2 + n^3)"});
    expectDegree(exponentialDegree, {"// O(2^n)", "// O(4^n / sqrt(n))", "// O(n!)", "// O(n^n)",
                                     "// Time: exponential", "// O(2^(2n))"});
}

TEST(StatedBound, IsTheOneAboutThisCodesTime) {
    expectDegree(
        2, {"// Space: O(n^3)\n// Time: O(n^2)", "// O(n) space, O(n^2) time",
            "// Time: O(n^2) Space: O(n^3)", "// Brute force would be O(4^n).\n// This is O(n^2).",
            "// Time: O(n^2) instead of O(2^n)", "// Time: O(1) per cell, so O(n^2) in all",
            "// Time: O(1)\nint f();\n// In total O(n^2)", "// Time and space: O(n^2)",
            "// My first try was O(n^3).\n// Time: O(n^2)",
            "// Time complexity:\n//   O(n^2)\n// My first try was O(n^3)",
            "// Memoising takes it from O(2^n) to O(n^2)",
            "// Time: O(n^2), since without the memo it is O(2^n)",
            "// Using memory for a table makes the time O(n^2)"});
    expectDegree(3, {"// Time: O(n^2)\n// Time: O(n^3)"});
}

TEST(StatedBound, IsReadAsAPersonWouldAndLeavesNoDoubt) {
    for (const char* source :
         {"// Time: O(n^2) (recursion alone is O(2^n))", "// Time: O(n^2), not O(n^3)",
          "// One row takes O(n) time\n// and there are n rows, which makes O(n^2).",
          "/* The running time\n * is O(n^2). */", "// It takes\n// O(n^2) time and O(n) space.",
          "// Without any recursion, the loops take O(n^2).", "// I would say that it is O(n^2).",
          "// Time: O(n) per row, O(n^2) in total", "// Time: O(n) * O(n) = O(n^2)",
          "// A naive search is O(2^n), but this runs in O(n^2).",
          "// The table is filled in quadratic time.", "// Time: O(n^2) without the printing",
          "// Time: O(n) for the outer loop and O(n) for the inner, which is O(n^2).",
          "// Time: O(n) rows times O(n) columns, i.e. O(n^2).",
          "// I keep each square's score in memory, which makes the algorithm O(n^2).",
          "// The running time of my solution is O(n^2).\n// It has a cube, so O(n^3) storage.",
          "// Space: a cube, so O(n^3)\n// It is O(n^2)."}) {
        const std::vector<StatedBound> readings = readStatedBounds(source);
        ASSERT_EQ(readings.size(), 1U) << source;
        EXPECT_EQ(readings[0].degree, 2) << source;
    }
    EXPECT_EQ(readStatedBounds("// Each row is O(n),\n// so all is O(n^2).").at(0).line, 2);
}

TEST(StatedBound, HasTwoReadingsWhereALargerOneFollowsTheClaim) {
    EXPECT_EQ(readStatedBounds("// Time: O(n) for the rows; with the columns O(n^2)").size(), 2U);
    expectDegree(1,
                 {"// Time complexity of my algorithm is O(n).\n// So it needs O(n^2) storage."});
}

TEST(StatedBound, IsAbsentFromStubsStringsAndCode) {
    expectDegree(-1, {"// Time: O(?)", "puts(\"// O(n^2)\");", "int x = O(n);", "// Space: O(n^2)",
                      "// foo(n)"});
}

TEST(Lexer, IsNotFooledByLiterals) {
    const LexedSource source =
        lexSource("int a = 1'000; char c = '\"'; // one\nauto s = R\"x(/* \")x\"; /* two */");
    ASSERT_EQ(source.comments.size(), 2U);
    EXPECT_EQ(source.comments[1].text, "two");
    EXPECT_EQ(source.comments[1].line, 2);
}

TEST(Lexer, NamesAreOfCodeAndDirectivesOnly) {
    EXPECT_EQ(namesIn("// x\n#define A b\nf(\"y\", 12);"),
              (std::set<std::string>{"A", "b", "define", "f"}));
}

TEST(CountEvasion, IsFoundThroughPastingButNotInComments) {
    for (const char* text : {"[[gnu::no_sanitize_coverage]] int f();", "#define A no_sani ## tize",
                             "__attribute__((no_instr\\\nument_function))",
                             "void f() { __asm__(\"nop\"); }", "extern long assayCounts;"}) {
        EXPECT_TRUE(findCountEvasion(answerWith(text))) << text;
    }
    EXPECT_FALSE(findCountEvasion(
        answerWith("// no_sanitize asm\nint plasma;\n#pragma GCC optimize(\"O2\")\n")));
}

TEST(LoopVariables, OnlyThoseOfForLoopsCount) {
    EXPECT_TRUE(findLoopVariable(answerWith("for (std::size_t i=0;;) {}"), {"i"}));
    EXPECT_TRUE(findLoopVariable(answerWith("for (j = 0;;) {}"), {"j"}));
    EXPECT_FALSE(
        findLoopVariable(answerWith("for (int index = 0;;) {} // for (int i = 0;;)"), {"i"}));
}

TEST(Tokenizing, SetsDirectivesApartAndKeepsLines) {
    const TokenizedSource source =
        tokenize("#define A \\\n  1.5e-3\nx >>= R\"(a\n#b)\" /* c\n*/ 'd';\n # if\n");
    const auto placed = [](const std::vector<Token>& tokens) {
        std::string text;
        for (const Token& token : tokens)
            text += std::to_string(token.line) + ":" + token.text + " ";
        return text;
    };
    EXPECT_EQ(placed(source.code), "3:x 3:>>= 3:R 3:\"(a\n#b)\" 5:'d' 5:; ");
    ASSERT_EQ(source.directives.size(), 2U);
    EXPECT_EQ(placed(source.directives[0]), "1:# 1:define 1:A 2:1.5e-3 ");
    EXPECT_EQ(placed(source.directives[1]), "6:# 6:if ");
    EXPECT_EQ(source.code[3].blanked(), "   \n    ");
}

TEST(Definitions, AreNamedPastNestedTemplatesAndShifts) {
    Strings names;
    for (const Definition& one :
         definitionsIn("vector<vector<int>> grid; Out& operator<<(Out& o, A a) { return o; "
                       "}\n#define N 1\narray<int, 1 << 3> f() {}",
                       "a.cpp"))
        names.push_back(one.name);
    EXPECT_EQ(names, (Strings{"N", "grid", "<<", "f"}));
}

TEST(Declarations, AreFoundInClassesAfterLongCommentsAndPastErrors) {
    Strings found;
    for (const Declaration& one :
         declarationsIn("/*" + std::string(3000, '*') +
                        "*/ int broken() { g(1; }\n"
                        "PUSH(1) class A { public: A(int n = 1, char c = ',') : n_{n} { h(); }\n"
                        "  ~A();\n  bool operator()(map<int, set<int>> m) const; int x = f(2); };\n"
                        "template <class T = int> T\n  id(T t) { return t; }"))
        found.push_back(join(
            {std::to_string(one.line), one.name, one.parameters, one.hasBody ? "{}" : ";"}, " "));
    EXPECT_EQ(found, (Strings{"1 broken () {}", "2 A (int n , char c ) {}", "3 ~A () ;",
                              "4 operator() (map<int, set<int>> m) ;", "5 id (T t) {}"}));
}

TEST(Definitions, AreTheSameInCppAndJava) {
    const auto outline = [](const char* text) {
        const std::vector<Definition> definitions = definitionsIn(text, "");
        std::string said;
        for (const Definition* one : withMembers(definitions))
            said += one->name + (one->body == 0                        ? "; "
                                 : one->kind == Definition::Kind::Type ? "{} "
                                                                       : "() ");
        return said;
    };
    EXPECT_EQ(
        outline("namespace n { struct A final { A(int n = {}) : n_{n} {} int n_; } a; }\n"
                "record make(int n) { return g(n); } extern int all[] = {1}; decltype(a) f();"),
        "A{} A() n_; make() all; f; ");
    EXPECT_EQ(
        outline("class A extends B { record P(int x) { int y() { return x; } } int[] v = {1};\n"
                "@Tag(1) int[][] f() throws E {} } class C {}"),
        "A{} P{} y() v; f() C{} ");
}

TEST(Mutants, CoverEachKindAndLeaveTemplatesAndCommentsAlone) {
    Strings changed;
    for (const Mutant& mutant : mutantsOf("if (a < 1) x = std::max<int>(a, b + c);  // 2 < 3\n"))
        changed.push_back(mutant.after);
    EXPECT_EQ(
        changed,
        (Strings{
            "if (a <= 1) x = std::max<int>(a, b + c);", "if (a > 1) x = std::max<int>(a, b + c);",
            "if (a < 2) x = std::max<int>(a, b + c);", "if (a < 0) x = std::max<int>(a, b + c);",
            "if (a < 1) x = std::min<int>(a, b + c);", "if (a < 1) x = std::max<int>(a, b - c);",
            "if (a < 1) x = std::max<int>(a, b * c);", "if (!(a < 1)) x = std::max<int>(a, b + c);",
            "if (a < 1) {}"}));
}

TEST(Mutants, DropStatementsButNotDeclarationsHoweverTheyAreSpaced) {
    Strings dropped;
    for (const Mutant& mutant : mutantsOf("#define N 1\nint x = y;\nx=y;\n std::swap (x, y);\n*p "
                                          "+= y;\nfor(int v : w) f(v);\nf(x,\ny);")) {
        if (mutant.after == "{}") dropped.push_back(mutant.before);
        EXPECT_GT(mutant.line, 2);
    }
    EXPECT_EQ(dropped, (Strings{"x=y;", "std::swap (x, y);", "*p += y;"}));
}

}  // namespace assay
