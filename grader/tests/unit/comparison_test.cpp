#include <map>
#include <numeric>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "assay/compare.hpp"
#include "assay/show.hpp"
#include "checker/difference.hpp"
#include "properties.hpp"
#include "util/text.hpp"

namespace assay {
namespace {

constexpr double rounded = 0.1 + 0.2;

template <class T>
Difference contrast(const T& actual, const T& expected) {
    return differenceOf(show(actual, detail::Order::Sorted), show(expected, detail::Order::Sorted),
                        1e-9);
}

std::vector<int> upTo(int count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

std::string numberedLines(int count) {
    std::string text;
    for (const int number : upTo(count)) text += "line " + std::to_string(number + 1) + "\n";
    return text;
}

}  // namespace

TEST(Tolerance, FitsThePrecisionOfEachType) {
    EXPECT_TRUE(same(0.8F, std::nextafter(0.8F, 0.0F)));
    EXPECT_FALSE(same(0.8F, 0.8001F));
    EXPECT_FALSE(same(std::pair(0.8F, 0.8), std::pair(0.8F, 0.8 + 1e-7)));
    EXPECT_FALSE(same(0.8F, std::nextafter(0.8F, 0.0F), {0}));
    EXPECT_TRUE(same(0.8F, 0.805F, {.amount = 0.01}));
}

TEST(Tolerance, ReachesIntoUnorderedContainers) {
    using Map = std::unordered_map<std::string, std::vector<double>>;
    EXPECT_TRUE(same(Map{{"a", {rounded}}, {"b", {1}}}, Map{{"b", {1}}, {"a", {0.3}}}));
    EXPECT_FALSE(same(Map{{"a", {0.4}}, {"b", {1}}}, Map{{"b", {1}}, {"a", {0.3}}}));
    EXPECT_FALSE(same(Map{{"a", {0.3}}}, Map{{"b", {0.3}}}));
    using Several = std::unordered_multimap<int, double>;
    EXPECT_TRUE(same(Several{{1, rounded}, {1, 2}}, Several{{1, 2}, {1, 0.3}}));
    EXPECT_FALSE(same(Several{{1, 2}, {1, 2}}, Several{{1, 2}, {1, 0.3}}));
    using Set = std::unordered_set<double>;
    EXPECT_TRUE(same(Set{rounded, 1, 2}, Set{2, 1, 0.3}));
    EXPECT_TRUE(same(Set{0.1, 0.2}, Set{0.15, 0.05}, {0.06}));
}

TEST(Tolerance, CopesWithLargeHashContainers) {
    std::unordered_set<double> exact, nearly;
    for (int n = 0; n < 50'000; ++n) {
        exact.insert(0.3 * n);
        nearly.insert(rounded * (49'999 - n));
    }
    EXPECT_TRUE(same(nearly, exact));
    nearly.erase(nearly.begin());
    nearly.insert(0.1);
    EXPECT_FALSE(same(nearly, exact));
}

TEST(Tolerance, SurvivesKeysThatRoundingReorders) {
    using Set = std::set<std::pair<double, int>>;
    EXPECT_TRUE(same(Set{{rounded, 1}, {0.3, 2}}, Set{{0.3, 1}, {rounded, 2}}));
    EXPECT_FALSE(same(Set{{rounded, 1}, {0.3, 2}}, Set{{0.3, 1}, {rounded, 3}}));
}

RC_GTEST_PROP(Tolerance, WithoutFloatsIsPlainEquality, ()) {
    using Map = std::unordered_multimap<int, int>;
    const auto small = rc::gen::inRange(0, 2);
    const auto maps = rc::gen::container<Map>(3, small, small);
    const Map left = *maps, right = *maps;
    RC_ASSERT(same(left, right) == (left == right));
}

TEST(Difference, ShortValuesAreShownWhole) {
    const Difference difference = contrast(upTo(3), upTo(4));
    EXPECT_EQ(difference.actual + difference.expected + difference.place, "{0, 1, 2}{0, 1, 2, 3}");
}

TEST(Difference, NamesTheElement) {
    std::vector<std::vector<int>> actual(3, upTo(500));
    const auto expected = actual;
    actual[2][400] = -1;
    const Difference difference = contrast(actual, expected);
    EXPECT_EQ(difference.place, "they first differ at [2][400]: expected 400, got -1");
    EXPECT_TRUE(contains(difference.actual, "399, -1, 401") &&
                contains(difference.expected, "399, 400"));
    EXPECT_EQ(contrast(upTo(499), upTo(500)).place, "it ends too soon: there is no [499]");
    EXPECT_EQ(contrast(upTo(501), upTo(500)).place, "it is too long: there should be no [500]");
}

TEST(Difference, PassesOverRounding) {
    std::vector<double> actual(200, rounded);
    actual[150] = 0.5;
    EXPECT_EQ(contrast(actual, std::vector(200, 0.3)).place,
              "they first differ at [150]: expected 0.3, got 0.5");
}

TEST(Difference, TextGetsADiffOfLines) {
    const std::string expected = numberedLines(100);
    const std::string actual =
        replaceAll(replaceAll(expected, "line 90\n", "line 90 \n"), "line 92\n", "");
    EXPECT_EQ(contrast(actual, expected).place,
              R"(lines that were expected (-) and that came instead (+):
    89 "line 89\n"
-   90 "line 90\n"
+   90 "line 90 \n"
    91 "line 91\n"
-   92 "line 92\n"
    93 "line 93\n")");
}

RC_GTEST_PROP(Difference, UnequalTextsNeverReadAlike,
              (const std::string& left, const std::string& right)) {
    RC_PRE(left != right);
    const std::string before = *rc::gen::element(std::string(400, 'x'), numberedLines(80));
    const Difference difference = contrast(before + left + before, before + right + before);
    RC_ASSERT(difference.actual != difference.expected);
}

}  // namespace assay
