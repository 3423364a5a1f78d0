#include "suite/test_match.hpp"

#include <gtest/gtest.h>

namespace assay {
namespace {

using Tests = std::vector<suite::Test>;

const char* const text = R"(TEST_CASE("works",
          "[a]") {}
TEST_CASE("works",
          "[b]") {}
)";

// Each is named by its place in the list.
Tests namesakesOn(const std::vector<int>& lines) {
    Tests tests;
    tests.reserve(lines.size());
    for (const int line : lines)
        tests.push_back({std::to_string(tests.size()), "t.cpp", line, {}, false, "works"});
    rankOnLines(tests);
    return tests;
}

std::vector<std::string> matches(const std::vector<int>& knownLines,
                                 const std::vector<int>& presentLines) {
    const Tests known = namesakesOn(knownLines), present = namesakesOn(presentLines);
    std::vector<std::string> names;
    names.reserve(known.size());
    for (const suite::Test& test : known)
        names.push_back(nameAmong(present, test, known, text).value_or("none"));
    return names;
}

TEST(TestMatch, ANamesakeNeverStandsInForATestThatIsNotBuilt) {
    EXPECT_EQ(matches({1, 3}, {3}), (std::vector<std::string>{"none", "0"}));
    EXPECT_EQ(matches({1, 2}, {1}), (std::vector<std::string>{"0", "none"}));
    EXPECT_EQ(matches({1, 1}, {1}), (std::vector<std::string>{"none", "none"}));
}

TEST(TestMatch, NamesakesOnOneLineKeepTheirOrder) {
    EXPECT_EQ(matches({1, 3, 3}, {3, 3}), (std::vector<std::string>{"none", "0", "1"}));
}

TEST(TestMatch, AnotherCompilerMayNameAnotherLineOfTheStatement) {
    EXPECT_EQ(matches({1, 3}, {2, 4}), (std::vector<std::string>{"0", "1"}));
    EXPECT_EQ(matches({2, 4}, {1}), (std::vector<std::string>{"0", "none"}));
    EXPECT_EQ(matches({1, 3}, {-1, 99}), (std::vector<std::string>{"none", "none"}));
}

TEST(TestMatch, ATestWithNoNamesakeMayBeAnywhereInItsFile) {
    EXPECT_EQ(matches({1}, {3}), std::vector<std::string>{"0"});
}

}  // namespace
}  // namespace assay
