#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "harness/cases/format_inference.hpp"
#include "harness/cases/input_generator.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::input_format {
namespace {

Strings inputsIn(const std::string& format, Decimals decimals = Decimals::Any) {
    Strings texts;
    for (const Generated& one : generate(parse(format), 1, 100, decimals))
        texts.push_back(one.text);
    return texts;
}

std::vector<int> numbersOf(const std::string& text) {
    std::istringstream words(text);
    return {std::istream_iterator<int>(words), {}};
}

std::string refusalOf(const std::string& format) {
    try {
        parse(format);
    } catch (const Fault& fault) {
        return std::to_string(fault.line) + ": " + fault.message;
    }
    return "";
}

TEST(InputFormat, KeepsCountsBoundsAndOrder) {
    const Strings inputs = inputsIn("n=1..30 1..n\n-50..50 x n sorted distinct");
    EXPECT_EQ(inputs, inputsIn("n=1..30 1..n\n-50..50 x n sorted distinct"));
    std::set<int> counts;
    for (const std::string& input : inputs) {
        const std::vector<int> all = numbersOf(input), list(all.begin() + 2, all.end());
        counts.insert(all[0]);
        ASSERT_EQ(std::ssize(list), all[0]) << input;
        EXPECT_TRUE(all[1] >= 1 && all[1] <= all[0] && list[0] >= -50 && list.back() <= 50);
        EXPECT_EQ(std::ranges::adjacent_find(list, std::greater_equal()), list.end()) << input;
    }
    EXPECT_TRUE(counts.contains(1) && counts.contains(30));
}

TEST(InputFormat, HasWordsChoicesDecimalsAndSentinels) {
    const Pattern shape(R"((?:(?:add|del) [ACGT]{2,4} [0-2]\.\d\d\n){1,5}end\n)");
    for (const std::string& input :
         inputsIn("repeat 1..5 until end\n  add|del word(2..4, ACGT) 0.00..2.50  # a command"))
        EXPECT_TRUE(shape.fullMatch(input)) << input;
    for (const std::string& input : inputsIn("repeat until 0\n  -1..1"))
        EXPECT_EQ(std::ranges::count(numbersOf(input), 0), 1) << input;
    for (const std::string& input : inputsIn("0.10..9.90", Decimals::Halves))
        EXPECT_TRUE(input.ends_with(".00\n") || input.ends_with(".50\n")) << input;
}

TEST(InputFormat, OftenGivesTiesAndEnds) {
    int ties = 0, ends = 0;
    for (const std::string& input : inputsIn("-1000..1000 x 3")) {
        const std::vector<int> all = numbersOf(input);
        ties += std::set(all.begin(), all.end()).size() < 3 ? 1 : 0;
        ends += has(all, 1000) || has(all, -1000) ? 1 : 0;
    }
    EXPECT_GE(ties, 25);
    EXPECT_GE(ends, 25);
}

TEST(InputFormat, ShrinksWithinTheFormat) {
    const Format format = parse("n=1..40\n5..99 x n");
    const auto hasTie = [](const std::string& input) {
        const std::vector<int> all = numbersOf(input);
        EXPECT_EQ(std::ssize(all), all[0] + 1);
        return std::set(all.begin() + 1, all.end()).size() + 1 < all.size() ? Trial::Fails
                                                                            : Trial::Passes;
    };
    const Generated longest = generate(format, 1, 20).back();
    ASSERT_EQ(hasTie(longest.text), Trial::Fails);
    EXPECT_EQ(shrink(format, longest, hasTie).text, "2\n5 5\n");
}

TEST(InputFormat, NamesAFaultAndItsLine) {
    for (const auto& [format, said] :
         {std::pair("1..9\n1..9 x m", "2: no earlier value is named 'm'"),
          {"9..1", "1: '9..1' has no values"},
          {"repeat 3\n1..9", "1: 'repeat' needs the lines"},
          {"1..9\n  1..9", "2: only the lines under a 'repeat'"},
          {"1..9 sorted", "1: 'sorted' is for a list"},
          {"1-9", "1: '1-9' is not a value"},
          {"", "1: this describes no input"}})
        EXPECT_TRUE(refusalOf(format).starts_with(said)) << refusalOf(format);
    EXPECT_EQ(inputsIn("1..2 x 3 distinct"), Strings());
}

TEST(FormatInference, StaysWithinWhatTheCasesShow) {
    EXPECT_EQ(infer({"3\n7 -2 7\n", "1\n40\n", "2\n9 4\n"}), "n=1..3\n-2..40 x n\n");
    EXPECT_EQ(infer({"5 2", "9 8", "4 1"}), "n=4..9 1..min(8,n-1)\n");
    EXPECT_EQ(infer({"2 ab", "2 ab", "3 abc", "3 abc", "1 c", "1 c"}), "n=1..3 word(n, abc)\n");
    EXPECT_EQ(infer({"4\n7\n0\n", "9\n0\n", "12\n5\n5\n0\n"}), "repeat 1..3 until 0\n  4..12\n");
}

TEST(FormatInference, VariesListsWordsAndTablesButNotGraphsOrKeywords) {
    EXPECT_EQ(vary({"x\n2 1\n"}, 9), (Strings{"x\n2 2\n", "x\n1 2\n"}));
    EXPECT_EQ(vary({"2\n0 1\n1 0\n"}, 9), Strings());
    EXPECT_EQ(vary({"3\n0 1 1\n0 0 1\n1 0 0\n"}, 9), Strings());
    EXPECT_TRUE(has(vary({"2\n1 2 3\n6 5 4\n"}, 9), "2\n1 2 3\n5 6 4\n"));
    const Strings words = vary({"find abc\n", "find x\n"}, 9);
    EXPECT_TRUE(has(words, "find cba\n"));
    for (const std::string& input : words) EXPECT_TRUE(input.starts_with("find ")) << input;
}

TEST(FormatInference, RefusesWhatMayHaveRulesOfItsOwn) {
    const std::vector<Strings> unsafe = {
        {"1", "2"},
        {"2", "4", "8", "10"},
        {"101", "11", "1000"},
        {"1.5", "2.25", "7"},
        {"1+2", "3*4", "5-1"},
        {"2\n2 hi\n3 hey\n", "1\n4 good\n", "3\n1 a\n2 be\n5 seven\n"},
        {"3 2\n1 2\n2 3\n", "4 1\n1 4\n", "5 3\n1 2\n2 5\n3 4\n"}};
    for (const Strings& inputs : unsafe) EXPECT_EQ(infer(inputs), "") << inputs[0];
    EXPECT_EQ(infer({"1.5", "2.25", "7"}, Fractions::Allowed), "1.50..7.00\n");
}

}  // namespace
}  // namespace assay::input_format
