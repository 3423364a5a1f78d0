#include <gtest/gtest.h>

#include "author/copied_code.hpp"
#include "suite/kit_copy.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

constexpr const char* solvedLargest = R"(int largest(const std::vector<int>& values) {
    if (values.empty()) throw std::invalid_argument("empty");
    int best = values[0];
    for (const int value : values) best = std::max(best, value);
    return best;
})";

std::string copiedInto(const std::string& stub, const std::string& other = "") {
    return SolutionFingerprint({{"a.cpp", solvedLargest}}, {stub})
        .findIn(other.empty() ? stub : other);
}

std::string kitCopyOf(const std::string& shared, const std::string& hidden) {
    std::vector<ProjectFile> suite = {{"t.cpp", shared + std::string(hidden.size(), ' ')}};
    eraseTracesOfHiddenTests(suite, {{"t.cpp", shared + hidden}});
    return suite[0].text;
}

}  // namespace

TEST(CopiedCode, IsFoundUnderAConditionInACommentAndWithLinesChanged) {
    const std::string solution = solvedLargest,
                      stub = "int largest(const std::vector<int>& values) { return 0; }\n";
    EXPECT_EQ(copiedInto("#ifdef SOLUTION\n" + solution + "\n#else\n" + stub + "#endif\n"),
              "a.cpp (largest)");
    EXPECT_NE(copiedInto(stub + "// " + replaceAll(solution, "\n", "\n// ")), "");
    EXPECT_NE(copiedInto(stub, replaceAll(replaceAll(solution, "values[0]", "INT_MIN"),
                                          "return best", "return +best")),
              "");
}

TEST(CopiedCode, IsNotTheSentencesThatATestExpects) {
    const std::string verse = R"("No more crates of tea on the shelf, no more crates of tea.\n" +
        "Go to the shop and buy some more, and put all of them back on the shelf.\n")";
    const std::string song = "class Song { String verse(int n) { if (n == 0) return " + verse +
                             "; return n + name(n) + verse(n - 1); } }";
    const SolutionFingerprint print({{"Song.java", song}}, {});
    EXPECT_EQ(print.findIn("assertEquals(" + verse + ", song.verse(0));"), "");
    EXPECT_NE(print.findIn(song), "");
}

TEST(CopiedCode, IsNotWhatASkeletonGivesAnyway) {
    EXPECT_EQ(
        copiedInto(replaceAll(solvedLargest, "best = std::max(best, value);", "{ /* TODO */ }")),
        "");
}

TEST(KitCopy, HasNothingThatOnlyHiddenTestsUse) {
    const std::string copy = kitCopyOf(
        "#define BIG 701\nenum { Odd = 702 };\nstruct F { int small = 2; int large = 703; int "
        "half() { return 704; } };\n"
        "struct Mock { int size() { return 3; } };\nbool operator==(Mock, Mock);\n"
        "TEST_F(F, Open) { f(small, Mock()); /* f(705); */ }\n#if 0\nTEST(A, Old) { f(706); "
        "}\n#endif\n",
        "TEST_F(F, Hidden) { f(BIG, Odd, large, half(), Mock().size() == 1); }");
    EXPECT_FALSE(contains(copy, "70")) << copy;
    for (const char* kept :
         {"int small = 2;", "int size()", "operator==", "f(small, Mock());", "#endif"})
        EXPECT_TRUE(contains(copy, kept)) << kept;
}

TEST(KitCopy, IsRefusedWhereThatCannotBeTakenOut) {
    EXPECT_THROW(kitCopyOf("enum E { A = 1, B = 701 };\nTEST(T, Open) { f(A); }",
                           "TEST(T, Hidden) { f(B); }"),
                 InputError);
    EXPECT_THROW(
        kitCopyOf("struct F { int n; void SetUp() { n = 701; } };\nTEST_F(F, Open) { f(1); }",
                  "TEST_F(F, Hidden) { f(n); }"),
        InputError);
}

}  // namespace assay
