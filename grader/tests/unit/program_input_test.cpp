#include "assay/program_input.hpp"

#include <gtest/gtest.h>

namespace assay::program_input {
namespace {

constexpr int largestSize = 100;

// Follows the first shrink that still fails, as a property does.
template <class T>
T shrunk(const rc::Shrinkable<T>& start, const auto& fails) {
    return rc::shrinkable::findLocalMin(start, fails).first;
}

TEST(ProgramInput, WritesTheUsualFormats) {
    const std::vector<int> values = {7, 8};
    const std::vector<std::pair<std::string, double>> rows = {{"ann", 0.5}, {"bob", 8}};
    EXPECT_EQ(line("add", 1, values), "add 1 7 8\n");
    EXPECT_EQ(counted(values), "2\n7 8\n");
    EXPECT_EQ(countedLines(rows), "2\nann 0.5\nbob 8\n");
    EXPECT_EQ(endedBy(values, -1), "7\n8\n-1\n");
    EXPECT_EQ(sizedGrid(std::vector{values, values, values}), "3 2\n7 8\n7 8\n7 8\n");
}

TEST(ProgramInput, FiveHundredNumbersShrinkToTheTwoThatMatter) {
    const auto start = listOf(1, 500, between(-1000, 1000))(rc::Random(1), largestSize);
    ASSERT_EQ(start.value().size(), 500U);
    const auto isUnsorted = [](const std::vector<int>& list) {
        return !std::ranges::is_sorted(list);
    };
    const std::vector<int> least = shrunk(start, isUnsorted);
    ASSERT_EQ(least.size(), 2U);
    EXPECT_EQ(least[0] - least[1], 1);
}

TEST(ProgramInput, ManyListsAreShort) {
    const auto lists = listOf(1, 500, between(0, 9));
    EXPECT_EQ(lists(rc::Random(1), 10).value().size(), 1U);
    EXPECT_LE(lists(rc::Random(1), 25).value().size(), 4U);
}

TEST(ProgramInput, ShrinkingKeepsToTheBounds) {
    const auto always = [](const auto& /*value*/) { return true; };
    const rc::Random random(1);
    EXPECT_EQ(shrunk(listOf(3, 40, between(5, 9))(random, largestSize), always),
              (std::vector{5, 5, 5}));
    EXPECT_EQ(shrunk(listOf(0, 40, between(5, 9))(random, largestSize), always).size(), 0U);
    EXPECT_EQ(shrunk(wordOf(8)(random, largestSize), always), "a");
    EXPECT_EQ(sizedGrid(shrunk(gridOf(4, 6, between(-9, -2))(random, largestSize), always)),
              "1 1\n-2\n");
}

TEST(ProgramInput, BothEndsOfAWideRangeComeUp) {
    using Range = std::numeric_limits<int>;
    const auto values =
        listOf(500, 500, between(Range::min(), Range::max()))(rc::Random(1), largestSize).value();
    EXPECT_EQ(std::ranges::min(values), Range::min());
    EXPECT_EQ(std::ranges::max(values), Range::max());
}

}  // namespace
}  // namespace assay::program_input
