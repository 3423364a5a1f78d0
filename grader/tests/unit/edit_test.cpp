#include <gtest/gtest.h>

#include <algorithm>

#include "assay/protocol.hpp"
#include "source/edit.hpp"
#include "source/main_setup.hpp"
#include "source/tokens.hpp"
#include "source/variants.hpp"

namespace assay::edits {
namespace {

std::string words(const std::string& text) {
    const Tokens tokens(text);
    return tokens.wordsOf({0, tokens.size()});
}

// The slip that the first edit from `wrong` to `right` names; empty if there is no such edit.
std::string slipAmong(const std::vector<Edit>& edits, const std::string& wrong,
                      const std::string& right) {
    for (const Edit& edit : edits) {
        if (words(edit.appliedTo(wrong)) == words(right)) return edit.slip;
    }
    return "";
}

std::string slipInBody(const std::string& wrong, const std::string& right) {
    const auto whole = [](const std::string& body) {
        return "bool f(int* a, int n, int m) { " + body + " }";
    };
    return slipAmong(editsOf(whole(wrong), {rowOf(Language::Cpp).dialect}), whole(wrong),
                     whole(right));
}

std::string slipOnLine(int line, const std::string& wrong, const std::string& right) {
    return slipAmong(editsForError(wrong, line, {rowOf(Language::C).dialect}), wrong, right);
}

std::optional<Diagnostic> setupIn(const std::string& text, Resets resets = Resets::Ignored) {
    return findSetupInMain({Language::Cpp, {{"a.cpp", "a.cpp", text}}}, resets);
}

}  // namespace

TEST(Edits, MendSlipsInExpressions) {
    EXPECT_EQ(slipInBody("return n < m;", "return n <= m;"), "`<` in place of `<=`");
    EXPECT_EQ(slipInBody("if (n = m) g();", "if (n == m) g();"), "`=` in place of `==`");
    EXPECT_EQ(slipInBody("return n == m - 1;", "return n == m;"), "a stray `- 1`");
    EXPECT_EQ(slipInBody("return a[n];", "return a[n - 1];"), "a missing `- 1`");
    EXPECT_EQ(slipInBody("return n == 2;", "return n == 1;"), "a constant is wrong");
    EXPECT_EQ(slipInBody("return a[n];", "return a[m];"), "one name in place of another");
    EXPECT_EQ(slipInBody("g(n, m);", "g(m, n);"), "two arguments are swapped");
    EXPECT_EQ(slipInBody("n = n + m / 2;", "n = (n + m) / 2;"), "missing brackets");
}

TEST(Edits, MendSlipsInStatementsAndDeclarations) {
    EXPECT_EQ(slipInBody("int b[n][n];", "int b[n + 1][n + 1];"), "an array is too small");
    EXPECT_EQ(slipInBody("long[][] b = new long[n][n];", "long[][] b = new long[n + 1][n + 1];"),
              "an array is too small");
    EXPECT_EQ(slipInBody("Table b(n, Row(m, 0));", "Table b(n + 1, Row(m + 1, 0));"),
              "an array is too small");
    EXPECT_EQ(slipInBody("g(); h();", "h();"), "a statement too many");
    EXPECT_EQ(slipInBody("g(); h();", "h(); g();"), "two statements are in the wrong order");
    EXPECT_EQ(slipInBody("if (n); g();", "if (n) g();"), "a stray `;` after a condition");
    EXPECT_EQ(slipInBody("f(a, 0, 0);", "return f(a, 0, 0);"), "a missing `return`");
    EXPECT_EQ(slipInBody("g();", "g(); return false;"), "a missing `return`");
    EXPECT_EQ(slipInBody("while (n) { return f(a, 0, 0); }",
                         "while (n) { if (f(a, 0, 0)) return true; }"),
              "a `return` that should depend on the result");
    EXPECT_EQ(slipInBody("a[n] = true; f(a, 0, 0);", "a[n] = true; f(a, 0, 0); a[n] = false;"),
              "a change is never undone");
    EXPECT_EQ(slipInBody("int s; s += n;", "int s = 0; s += n;"), "a variable has no first value");
    EXPECT_EQ(slipInBody("vector<int> v = vector<int>(n);",
                         "vector<long long> v = vector<long long>(n);"),
              "a type is too narrow");
}

TEST(Edits, MendLoopsBranchesAndRarerOperators) {
    for (const auto& [wrong, right] :
         {std::pair("for (int i = 0; i < n; i++) g(i);", "for (int i = n - 1; i >= 0; i--) g(i);"),
          {"for (int i = n - 1; i >= 0; --i) g(i);", "for (int i = 0; i <= n - 1; i++) g(i);"},
          {"for (int i = n; i <= 1; i++) g(i);", "for (int i = n; i >= 1; i--) g(i);"}})
        EXPECT_EQ(slipInBody(wrong, right), "a loop runs the wrong way") << wrong;
    for (const auto& [wrong, right] :
         {std::pair("for (m = 0; m < n; m++) g(m);", "for (m = 1; m <= n; m++) g(m);"),
          {"for (m = 0; m++; m < n) g(m);", "for (m = 0; m < n; m++) g(m);"},
          {"if (n) g(); else (m > 0); h();", "if (n) g(); else if (m > 0) h();"},
          {"if (n) g(); else (m > 0) { h(); }", "if (n) g(); else if (m > 0) { h(); }"},
          {"if (n) g(); else if (m) h();", "if (n) g(); else h();"},
          {"if (0 < n < m) g();", "if (0 < n && n < m) g();"},
          {"if (n == 1 || 2 || 3) g();", "if (n == 1 || n == 2 || n == 3) g();"},
          {"while (n < m) { g(n); }", "while (n < m) { g(n); n++; }"},
          {"n = n - m;", "n = n - m; if (n < 0) n = -n;"},
          {"char s[9]; for (m = 0; m < n; m++) s[m] = 65;",
           "char s[9]; for (m = 0; m < n; m++) s[m] = 65; s[m] = '\\0';"},
          {"for (m = 5; m > 0; m--) g();", "for (m = n; m > 0; m--) g();"},
          {"m = a[n];", "a[n] = m;"},
          {"g(malloc(n), malloc(m));", "g(malloc(n + 1), malloc(m + 1));"},
          {"n = 2 * n - m;", "n = m - 2 * n;"},
          {"g(*a, n);", "g(a, n);"},
          {"if (n) g(); h(); k();", "if (n) { g(); h(); k(); }"},
          {"n =+ m;", "n += m;"},
          {"n /= 10;", "n %= 10;"},
          {"n = m ^ 2;", "n = m * m;"},
          {"n = m << 1;", "n = m >> 1;"},
          {"if ('n' > m) g();", "if (n > m) g();"}})
        EXPECT_NE(slipInBody(wrong, right), "") << wrong;
}

TEST(Edits, MoveAStatementToItsPlace) {
    for (const auto& [wrong, right] :
         {std::pair(R"(int k, b[k]; scanf("%d", &k);)", R"(int k; scanf("%d", &k); int b[k];)"),
          {"int k; int b[k]; m = 2 * k; cin >> k;", "int k; cin >> k; int b[k]; m = 2 * k;"},
          {"while (n--) { m = 0; m += n; }", "m = 0; while (n--) { m += n; }"},
          {"m = g(); while (n--) { h(m); }", "while (n--) { m = g(); h(m); }"},
          {"while (n) { n--; g(n); h(n); }", "while (n) { g(n); h(n); n--; }"},
          {"while (n) { g(n); h(n); n--; }", "while (n) { n--; g(n); h(n); }"},
          {"while (n--) { if (a[n]) return 1; else return 0; }",
           "while (n--) { if (a[n]) return 1; } return 0;"},
          {"while (n) { n /= 10; }", "do { n /= 10; } while (n);"},
          {"do { n /= 10; } while (n);", "while (n) { n /= 10; }"},
          {"while (n) n /= 10; g(n);",
           "{ int n_before = n; while (n) n /= 10; n = n_before; } g(n);"}})
        EXPECT_NE(slipInBody(wrong, right), "") << wrong;
}

TEST(Edits, MendBeginnersSlips) {
    for (const auto& [wrong, right] :
         {std::pair("while (n) { n / 10; }", "while (n) { n /= 10; }"),
          {"for (m = 0; m < n; m + 2) g();", "for (m = 0; m < n; m += 2) g();"},
          {"m == n;", "m = n;"},
          {"f(a, n--, m);", "f(a, n - 1, m);"},
          {"g(a[++n]);", "g(a[n++]);"},
          {"*a++;", "(*a)++;"},
          {"n = m / n;", "n = n / m;"},
          {"n = n * m + 3;", "n = n * (m + 3);"},
          {"if (n || m && g()) h();", "if ((n || m) && g()) h();"},
          {"while (n = g() != m) h();", "while ((n = g()) != m) h();"},
          {"g(n / 2);", "g(n);"},
          {"while (n) { m += n % 10; }", "while (n) { m += n % 10; n /= 10; }"},
          {"for (m = 1; 1 <= n; m++) g();", "for (m = 1; m <= n; m++) g();"},
          {"for (m = n; m < 9; m++) g();", "for (m = 0; m < 9; m++) g();"},
          {"for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) g();",
           "for (int i = 0; i < m; i++) for (int j = 0; j < n; j++) g();"},
          {"for (int i = 0; i < n; i++) { m = a[i]; a[i] = a[n - i]; a[n - i] = m; }",
           "for (int i = 0; i < n / 2; i++) { m = a[i]; a[i] = a[n - i]; a[n - i] = m; }"},
          {"m = 0; while (n--) if (a[n] > m) m = a[n];",
           "m = -2147483647; while (n--) if (a[n] > m) m = a[n];"},
          {"m = 1; while (g()) { while (h()) m *= n; }",
           "m = 1; while (g()) { m = 1; while (h()) m *= n; }"},
          {"while (g()) m++; while (h()) m++;", "while (g()) m++; m = 0; while (h()) m++;"},
          {"while (n--) { int m = m + n; }", "while (n--) { m = m + n; }"},
          {"int b[n]; b[0]++;", "int b[n]; for (int at = 0; at < n; at++) b[at] = 0; b[0]++;"},
          {"int b[MOST], c[MOST];", "int b[10 * MOST], c[MOST];"},
          {"a = (int*) malloc(n);", "a = (int*) malloc(n * sizeof *a);"},
          {"a = malloc(n * sizeof(int));", "a = malloc((n + 1) * sizeof(int));"},
          {"a = malloc(n);", "a = calloc(1, n);"},
          {"char c = g(); m += c;", "char c = g(); m += c - '0';"},
          {R"(char c = g(); if (c == "y") h();)", "char c = g(); if (c == 'y') h();"},
          {"if (n >= 'A' && n <= 'Z') g();", "if (n >= 'a' && n <= 'z') g();"},
          {"while ((n = g()) != EOF) h();", R"(while ((n = g()) != EOF && n != '\n') h();)"},
          {"if (n) g(); if (m) h(); if (a) k();", "if (n) g(); else if (m) h(); else if (a) k();"},
          {"if (n) g(); else if (m) h(); else if (a) k();", "if (n) g(); if (m) h(); if (a) k();"},
          {"if (n > m) g(); if (m < 3) h();", "if (n < m) g(); if (m > 3) h();"},
          {R"(g(); while (n--) printf("%d", a[n]);)", "g();"}})
        EXPECT_NE(slipInBody(wrong, right), "") << wrong;
}

TEST(Edits, OfferNothingThatCouldPassOnlyByLuckOrWouldSpoilASharedBuild) {
    for (const auto& [wrong, right] :
         {std::pair("if (a[n] == a[m]) g();", "if (a[n] == a[n]) g();"),
          {"n = m;", "n = n;"},
          {"if (n == m) g();", "if (n = m) g();"},
          {R"(while (a[n] != '\0') n++;)", R"(while (a[n] >= '\0') n++;)"},
          {"if (n) g(); else h();", "while (n) g(); else h();"},
          {"do g(); while (n);", "do g(); if (n);"}})
        EXPECT_EQ(slipInBody(wrong, right), "") << wrong;
}

TEST(Edits, MendOneSlipInSeveralPlaces) {
    EXPECT_EQ(slipInBody("if (n < 1) g(); if (m < 2) g(); while (n < m) h();",
                         "if (n <= 1) g(); if (m <= 2) g(); while (n < m) h();"),
              "`<` in place of `<=`");
    EXPECT_EQ(slipInBody("if (n > 1 && n < 9) g();", "if (n >= 1 && n <= 9) g();"),
              "a comparison leaves out its bound");
    EXPECT_EQ(slipInBody("int s, t; s++; t++;", "int s = 0, t = 0; s++; t++;"),
              "a variable has no first value");
    EXPECT_EQ(slipInBody("if (n < 1) m += 2;", "if (n <= 1) m -= 2;"), "");
}

TEST(Edits, MendFormatsAndWhiteSpace) {
    const auto mends = [](const std::string& wrong, const std::string& right,
                          const std::vector<WrongLine>& lines = {}) {
        const auto whole = [](const std::string& body) {
            return "int main() { int n; double x; char c; " + body + " }";
        };
        const Context context{rowOf(Language::C).dialect, "", true, lines};
        return !slipAmong(editsOf(whole(wrong), context), whole(wrong), whole(right)).empty();
    };
    EXPECT_TRUE(mends(R"(scanf("%d, %lf", &n, &x);)", R"(scanf("%d %lf", &n, &x);)"));
    EXPECT_TRUE(mends(R"(scanf("%f%f", &n, &x);)", R"(scanf("%d %lf", &n, &x);)"));
    EXPECT_TRUE(mends(R"(scanf("%d%c", &n, &c);)", R"(scanf("%d %c", &n, &c);)"));
    EXPECT_TRUE(mends(R"(scanf("%d,&n");)", R"(scanf("%d",&n);)"));
    EXPECT_TRUE(mends(R"(scanf("%d%lf", n, x);)", R"(scanf("%d%lf", &n, &x);)"));
    EXPECT_TRUE(mends(R"(printf("%d is %d", n);)", R"(printf("%d is", n);)"));
    EXPECT_TRUE(mends(R"(printf("%d");)", R"(printf("%d", n);)"));
    EXPECT_TRUE(mends(R"(while (n--) printf("*");)", R"(while (n--) printf("*"); printf("\n");)"));
    EXPECT_TRUE(
        mends(R"(printf("%d", n);)", R"(printf("The sum is %d", n);)", {{"7", "The sum is 7"}}));
    EXPECT_FALSE(mends(R"(printf("%d", n);)", R"(printf("1 and %d", n);)", {{"7", "1 and 7"}}));
    EXPECT_TRUE(mends(R"(printf(" %d", n);)", R"(printf("%d ", n);)"));
    EXPECT_TRUE(mends(R"(printf("%f %f", x, x);)", R"(printf("%.5f %.5f", x, x);)",
                      {{"1.000000 1.000000", "1.00000 1.00000"}}));
    EXPECT_TRUE(mends(R"(printf("a=%d,b =%d", n, n);)", R"(printf("a = %d, b = %d", n, n);)",
                      {{"a=1,b =1", "a = 1, b = 1"}}));
    EXPECT_TRUE(mends(R"(if (n) puts("yes"); else puts("no");)",
                      R"(if (n) puts("YES"); else puts("NO");)", {{"yes", "YES"}, {"no", "NO"}}));
    EXPECT_TRUE(mends(R"(if (n) puts("Valid"); else puts("Not vald");)",
                      R"(if (n) puts("Valid."); else puts("Not valid");)",
                      {{"Valid", "Valid."}, {"Not vald", "Not valid"}}));
    EXPECT_TRUE(
        mends(R"(printf("%d:%2d", n, n);)", R"(printf("%d:%02d", n, n);)", {{"1: 1", "1:01"}}));
    EXPECT_TRUE(mends(R"(printf("a   %d", n);)", R"(printf("a\t%d", n);)", {{"a   1", "a\t1"}}));
    EXPECT_TRUE(mends(R"(printf("%2f", x);)", R"(printf("%.2f", x);)", {{"1.000000", "1.00"}}));
    EXPECT_TRUE(mends(R"(char s[9]; scanf("%s", s);)", R"(char s[9]; scanf(" %[^\n]", s);)"));
    EXPECT_TRUE(mends(R"(printf("%d,%d and so on", n, n);)", R"(printf("%d, %d and so on", n, n);)",
                      {{"1,1 and so o…", "1, 1 and so …"}}));
    EXPECT_TRUE(mends(
        R"(int i, s, j; scanf("%d %d", &i, &s); printf("%d %d", i % j, s / 2);)",
        R"(int i; double s; int j; scanf("%d %lf", &i, &s); printf("%d %.1f", i % j, s / 2);)",
        {{"0 1", "0 1.5"}}));
}

TEST(Edits, ASecondEditIsPlacedInTheFirstTextUnlessTheyMeet) {
    const Edit first{.begin = 2, .end = 3, .replacement = "CCC"};
    const Edit second = asEditBefore(first, {.begin = 6, .end = 7, .replacement = "E"}).value();
    EXPECT_EQ(textWith({&second, &first}, "abcdef", 0, 6), "abCCCdEf");
    EXPECT_FALSE(asEditBefore(first, {.begin = 3, .end = 4}));
}

TEST(Edits, MendPunctuation) {
    EXPECT_EQ(
        slipOnLine(3, "int f() {\n  int a = 1\n  return a;\n}", "int f() {int a = 1; return a;}"),
        "a missing `;`");
    const std::string open = "int f(int a) {\n  if (a) {\n    g();\n  return a;\n}";
    EXPECT_EQ(words(editsForError(open, 5, {rowOf(Language::C).dialect}).at(0).appliedTo(open)),
              words("int f(int a) { if (a) { g(); } return a; }"));
    EXPECT_EQ(
        slipOnLine(1, "int f(int total) { return totl; }", "int f(int total) { return total; }"),
        "a name is misspelt");
}

TEST(Edits, GiveTheTemplatesSignatureWithTheStudentsNames) {
    const Context context{rowOf(Language::Cpp).dialect,
                          "long sum(const List& values) { return 0; }"};
    for (const char* wrong :
         {"int sum(List v) { return g(v); }", "long Sum(const List& v) { return g(v); }"}) {
        EXPECT_NE(slipAmong(editsForError(wrong, 0, context), wrong,
                            "long sum(const List& v) { return g(v); }"),
                  "")
            << wrong;
    }
}

TEST(Edits, CorrectAPrintedTextButNeverTypeAnAnswerIn) {
    const std::string source = R"(int main() { printf("It is even"); })";
    const auto slipFor = [&](const std::string& expected) {
        const Context context{rowOf(Language::C).dialect, "", true, {{"It is even", expected}}};
        return slipAmong(editsOf(source, context), source,
                         replaceAll(source, "It is even", expected));
    };
    EXPECT_EQ(slipFor("It is even."), "a printed text is slightly off");
    EXPECT_EQ(slipFor("It is Even"), "a printed text is slightly off");
    EXPECT_EQ(slipFor("it is evven"), "a printed text is slightly off");
    EXPECT_EQ(slipFor("It is even 42"), "");
    EXPECT_EQ(slipFor("It is even, and prime"), "");
}

TEST(Edits, KnowTheNamesOfAProvidedHeader) {
    const std::string wrong = "int Grid::area() { return rows * rows; }";
    const Context context{.dialect = rowOf(Language::Cpp).dialect,
                          .headers = "class Grid { public: int rows, cols; };"};
    EXPECT_EQ(slipAmong(editsOf(wrong, context), wrong, "int Grid::area() { return rows * cols; }"),
              "one name in place of another");
}

TEST(Edits, LeaveTheTemplatesFunctionsAlone) {
    const std::string given = "int half(int n) { return n / 2; }\n";
    const auto edits =
        editsOf(given + "int f(int n) { return n + 2; }", {rowOf(Language::C).dialect, given});
    ASSERT_FALSE(edits.empty());
    for (const Edit& edit : edits) EXPECT_GE(edit.begin, given.size());
}

TEST(Edits, SurviveAnyPieceOfAProgram) {
    const std::string source =
        "struct S { int a[3]; S() : a{} {} }; int f(int n, char* s) { do { switch (n) { case 1: "
        "n--; "
        "default: if (n) return; else ; } } while (n); for (;;) try { puts(\"x\"); } catch (...) "
        "{} }";
    const Context context{rowOf(Language::Cpp).dialect, source, true, {{"x", "y"}}};
    const Tokens tokens(source);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        for (const std::string& text :
             {source.substr(0, tokens.endOf(at)),
              source.substr(0, tokens.beginOf(at)) + source.substr(tokens.endOf(at))}) {
            for (const Edit& edit : editsOf(text, context)) {
                ASSERT_LE(edit.end, text.size()) << text;
                if (edit.region.kind == Region::Kind::None) continue;
                ASSERT_TRUE(edit.region.begin <= edit.begin && edit.end <= edit.region.end) << text;
            }
            for (const Edit& edit : editsForError(text, 1, context))
                ASSERT_LE(edit.end, text.size());
        }
    }
}

TEST(Edits, AStubIsWhatAddsNoMoreThanAConstant) {
    const std::string stub = "int f(int n) { return 0; }\nint main() { g(f(1)); }";
    EXPECT_TRUE(isStub(stub, stub));
    EXPECT_TRUE(isStub("int f(int m) { /* to do */ return -1; }", stub));
    EXPECT_FALSE(isStub("int f(int n) { return n; }", stub));
}

TEST(Edits, ADiffHasOnlyTheLinesThatChange) {
    EXPECT_EQ(diffOf("a\n  b\nc\n", "a\n  B\nc\n"), "- b\n+ B");
    EXPECT_EQ(diffOf("a\n  b\nc\n", "a\n  \nc\n"), "- b");
}

TEST(Variants, GiveEachEditLinesOfItsOwn) {
    const std::string source = "int f(int n) {\n if (n < 2) n += 3;\n return n;\n}\n";
    const Dialect& dialect = rowOf(Language::C).dialect;
    Variants variants(source, dialect, 0, 1, 100);
    std::map<std::string, int> numbers;
    for (const Edit& edit : editsOf(source, {dialect})) {
        if (edit.replacement == "<=" || edit.replacement == "-=")
            numbers[edit.replacement] = variants.add(edit).value();
    }
    EXPECT_NE(numbers.at("<=") / protocol::variantsPerSite,
              numbers.at("-=") / protocol::variantsPerSite);
    const Strings lines = linesOf(variants.text());
    for (int line = 1; line <= std::ssize(lines); ++line) {
        std::optional<int> expected;
        for (const auto& [text, number] : numbers) {
            if (contains(lines[line - 1], text)) expected = number;
        }
        EXPECT_EQ(variants.variantOnLine(line), expected) << lines[line - 1];
    }
}

TEST(Variants, ChooseEveryPlaceOfARepeatedSlipByOneNumber) {
    const std::string source = "void f(int n) {\n if (n < 2) g();\n if (n < 7) h();\n}\n";
    const Dialect& dialect = rowOf(Language::C).dialect;
    const std::vector<Edit> edits = editsOf(source, {dialect});
    Variants variants(source, dialect, 0, 1, 100);
    const int number = variants
                           .add(*std::ranges::find_if(edits,
                                                      [](const Edit& edit) {
                                                          return edit.replacement == "<=" &&
                                                                 edit.repeats.size() == 1;
                                                      }))
                           .value();
    const Strings lines = linesOf(variants.text());
    int places = 0;
    for (int line = 1; line <= std::ssize(lines); ++line) {
        if (!contains(lines[line - 1], "n <= ")) continue;
        ++places;
        EXPECT_EQ(variants.variantOnLine(line), number);
    }
    EXPECT_EQ(places, 2);
}

TEST(SetupInMain, IsFoundOnlyWhereOtherFunctionsNeedIt) {
    const std::string user = "long memo[9]; long f(int n) { return memo[n]; }\n";
    EXPECT_EQ(setupIn(user + "int main() { memset(memo, -1, sizeof memo); }").value().location.line,
              2);
    EXPECT_EQ(setupIn(user + "void init() { memo[0] = 1; } int main() { init(); }").value().message,
              "memo");
    EXPECT_FALSE(setupIn(user + "int main() { return f(1); }"));
    EXPECT_FALSE(setupIn("int n; int f() { return 1; } int main() { n = 3; }"));
    EXPECT_FALSE(
        setupIn("class A { int n; public A() { n = 3; } int f() { return n; }"
                " static void main() { new A(); } }"));
    EXPECT_FALSE(setupIn(user + "int main() { memo[0] = 0; }"));
    EXPECT_TRUE(setupIn(user + "int main() { memo[0] = 0; }", Resets::Counted));
}

}  // namespace assay::edits
