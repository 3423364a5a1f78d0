#include "source/reference_assertions.hpp"

#include "properties.hpp"

namespace assay {
namespace {

std::size_t faultsIn(const std::string& body, const std::string& helpers = "") {
    const std::string text = R"(
        #include <vector>
        int f(const std::vector<int>& values);
        void sortInPlace(std::vector<int>& values);
        bool isSorted(const std::vector<int>& values);
        ASSAY_BIND(f); ASSAY_BIND(sortInPlace); ASSAY_BIND(isSorted);
        namespace {)" + helpers +
                             R"(}
        TEST(Suite, Name) {
            std::vector<int> v = {2, 1}, w = {1, 2};
            expectEqual(student::f({}), 0);)" +
                             body + "}";
    return findAssertionsOnReference(definitionsIn(text, "checks.cpp")).size();
}

}  // namespace

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long check takes two lines
TEST(AssertionsOnTheReference, AreFound) {
    for (const char* body :
         {"expectEqual(f(v), 2);",
          "assay::expectEqual(::f(v), f(v));",
          "EXPECT_EQ(2, f(v)) << \"student::f\";",
          "RC_ASSERT(f(v) == 2);",
          "RC_ASSERT(student::f(v) > 0); RC_ASSERT(f(v) == 2);",
          "EXPECT_EQ(student::f(v) % 2, f(v) % 2); EXPECT_EQ(f(v), 2);",
          "int got = student::f(v); EXPECT_EQ(got, 2); got = f(w); EXPECT_EQ(got, 3);",
          "{ int got = student::f(v); EXPECT_EQ(got, 2); } { int got = f(w); EXPECT_EQ(got, 3); }",
          "using namespace assay; EXPECT_TRUE(v.size() > f(v));",
          "student::f(v); ASSERT_GT(f(v), 0);",
          "const int got = f(v); expectEqual(got, 2);",
          "const int unused = student::f(v); expectEqual(f(v), 2);",
          "auto [a, b] = std::pair(f(v), 1); expect(a == 2, \"no\");",
          "if (f(v) != 2) assay::fail(\"no\");",
          "expectThrows(\"std::invalid_argument\", [] { f({1}); });",
          "EXPECT_THROW(f({1}), std::invalid_argument);",
          "sortInPlace(v); expectEqual(v, w);",
          "expectSameWhenCalledAgain(f, v, w);",
          "for (int n = 0; n < 9; ++n) { expectEqual(f({n}), n); }",
          "forCases(3, [] { const auto x = *lists(); expectEqual(f(x), x[0]); });",
          "expectEqual(student::f(v), 2); expectEqual(f(w), 2);"})
        EXPECT_EQ(faultsIn(body), 1U) << body;
    EXPECT_EQ(
        faultsIn("tryOne(v, 2);", "void tryOne(Ints x, int wanted) { expectEqual(f(x), wanted); }"),
        1U);
    EXPECT_EQ(faultsIn("expectEqual(solve(v), 2);", "int solve(Ints x) { return f(x); }"), 1U);
}

TEST(AssertionsOnTheReference, ItsHonestUsesAreNot) {
    for (const char* body :
         {"expectEqual(student::f(v), f(v));",
          "EXPECT_EQ(f(v), student::f(w));",
          "const int got = student::f(v); EXPECT_EQ(f(v), got);",
          "int got; got = student::f(v); EXPECT_EQ(f(v), got);",
          "RC_PRE(f(v) > 0);",
          "std::vector<int> f(3); EXPECT_EQ(f.size(), 3U);",
          "int got = f(v); if (v.empty()) got = student::f(v); expectEqual(got, 2);",
          "int got = student::f(v); if (v.empty()) { got = 0; } expectEqual(got, f(v));",
          "int got = student::f(v); got = got + 1; expectEqual(got, f(v));",
          "int last = 0; for (int n : v) { expect(last <= f(v), \"no\"); last = student::f(v); }",
          "int got = 0; const auto ask = [&] { got = student::f(v); }; ask(); expectEqual(got, "
          "f(v));",
          "EXPECT_EQ(student::f(v), f(v)); EXPECT_EQ(f(v), 2);",
          "const int wanted = f(v); ASSERT_EQ(wanted, 2); expectEqual(student::f(v), wanted);",
          "ASSERT_EQ(f(v), 2); expectEqual(student::f(v), 2);",
          "student::sortInPlace(v); expect(isSorted(v), \"no\");",
          "student::sortInPlace(v); sortInPlace(w); expectEqual(v, w);",
          "Ints all; all.push_back(student::f(v)); expect(isSorted(all), \"no\");",
          "int count = 0; if (student::isSorted(v)) { ++count; } expectEqual(count, f(v));",
          "for (int x : {student::f(v)}) expectEqual(x, f(v));",
          "const auto f = [](Ints x) { return student::f(x); }; expectEqual(f(v), 2);",
          "const auto judge = [&](int got) { expectEqual(got, f(v)); }; judge(student::f(v));",
          "student::f(v); expectEqual(printed(), std::to_string(f(v)));",
          "const Cost cost = measure([&] { student::f(v); }); EXPECT_LT(cost.steps(), f(v));",
          "using student::f; expectEqual(f(v), 2);",
          "expectEqual(other.f(v) + std::f(v), 2);"})
        EXPECT_EQ(faultsIn(body), 0U) << body;
    EXPECT_EQ(faultsIn("judge(student::f(v), v);",
                       "void judge(int got, Ints x) { expectEqual(got, f(x)); }"),
              0U);
    EXPECT_EQ(
        faultsIn("expectEqual(solve(v), f(v));", "int solve(Ints x) { return student::f(x); }"),
        0U);
    EXPECT_EQ(faultsIn("expectEqual(got, f(v));",
                       "struct Fixture : Test { int got = student::f({1}); };"),
              0U);
    EXPECT_EQ(faultsIn("expectEqual(THEIRS(v), f(v));", "\n#define THEIRS student::f\n"), 0U);
}
// NOLINTEND(bugprone-suspicious-missing-comma)

}  // namespace assay
