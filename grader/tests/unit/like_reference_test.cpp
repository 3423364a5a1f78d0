#include <gtest/gtest.h>

#include <functional>

#include "harness/like_reference/culprits.hpp"
#include "harness/like_reference/pace.hpp"
#include "harness/like_reference/promises.hpp"
#include "import/preconditions.hpp"
#include "util/lists.hpp"

namespace assay::sequences {
namespace {

TEST(Results, OnlyFloatingPointNumbersMayDifferALittle) {
    const auto inexact = [](const std::string& number) { return "[\1" + number + "\1]"; };
    EXPECT_TRUE(isSameResult(inexact("0.3"), inexact("0.30000000000000004")));
    EXPECT_TRUE(isSameResult(inexact("0.0"), inexact("-1.0E-17")));
    EXPECT_TRUE(isSameResult(inexact("1.5f"), inexact("1.50001f")));
    EXPECT_FALSE(isSameResult(inexact("1.5"), inexact("1.50001")));
    EXPECT_FALSE(isSameResult(inexact("0.0"), inexact("NaN")));
    EXPECT_FALSE(isSameResult(inexact("0.0"), inexact("")));
    EXPECT_FALSE(isSameResult("1000000000", "1000000001"));
    EXPECT_EQ(shownResult(inexact("0.3")), "[0.3]");
}

/// A counter, in every sequence of four calls; `size` is asked before and after each.
class Counter : public testing::Test {
protected:
    enum Name { Add, Clear, Size, Peek };

    Counter() {
        for (const char* name : {"add", "clear", "size", "peek"})
            recording_.members.push_back({name, true});
        for (int choices = 0; choices < 81; ++choices) {
            Sequence& sequence = recording_.sequences.emplace_back();
            for (int left = choices, count = 0, call = 0; call < 4; ++call, left /= 3) {
                const int member = std::array{Add, Clear, Peek}.at(left % 3), before = count;
                count = member == Add ? count + 1 : member == Clear ? 0 : count;
                sequence.push_back({.member = member,
                                    .statement = "call();",
                                    .result = member == Peek ? std::to_string(count) : "",
                                    .changes = member != Peek});
                sequence.push_back({.member = Size,
                                    .statement = "size();",
                                    .result = std::to_string(count),
                                    .shows = count == before ? -1 : member});
            }
        }
    }

    /// `answer` is given the student's count, and returns what the call gives; nothing if it is
    /// missing.
    Strings culprits(
        const std::function<std::optional<int>(int member, int& count)>& answer) const {
        Fates fates;
        for (const Sequence& sequence : recording_.sequences) {
            std::vector<Fate>& own = fates.emplace_back(sequence.size(), Fate::NotRun);
            int count = 0;
            for (std::size_t at = 0; at < sequence.size(); ++at) {
                const Step& step = sequence[at];
                const std::optional<int> result = answer(step.member, count);
                own[at] = !result                                                  ? Fate::Disabled
                          : step.changes || step.result == std::to_string(*result) ? Fate::Passed
                                                                                   : Fate::Differs;
                if (!result && step.changes) break;
            }
        }
        Strings names;
        for (const auto& [member, charge] : findCulprits(recording_, fates))
            names.push_back(recording_.members[member].name + (charge.isUnproven ? "?" : ""));
        return names;
    }

    static std::optional<int> right(int member, int& count) {
        return count = member == Add ? count + 1 : member == Clear ? 0 : count;
    }

    Strings culpritsWithout(Name missing) const {
        return culprits([&](int member, int& count) {
            return member == missing ? std::nullopt : right(member, count);
        });
    }

private:
    Recording recording_;
};

TEST_F(Counter, ARightAnswerHasNoCulprit) { EXPECT_EQ(culprits(right), Strings{}); }

TEST_F(Counter, AMissingMemberCostsOnlyThoseThatCannotDoWithoutIt) {
    EXPECT_EQ(culpritsWithout(Clear), Strings{"clear"});
    EXPECT_EQ(culpritsWithout(Peek), Strings{"peek"});
    EXPECT_EQ(culpritsWithout(Add), (Strings{"add", "clear?", "size?", "peek?"}));
}

TEST_F(Counter, AMemberThatSpoilsTheObjectIsChargedAndNotThoseThatShowIt) {
    EXPECT_EQ(culprits([](int member, int& count) {
                  return member == Clear ? count : right(member, count);
              }),
              Strings{"clear"});
    EXPECT_EQ(culprits([](int member, int& count) {
                  return member == Peek ? count-- : right(member, count);
              }),
              Strings{"peek"});
}

TEST_F(Counter, AWrongResultIsChargedToItsOwnMember) {
    EXPECT_EQ(culprits([](int member, int& count) {
                  return member == Peek ? std::min(count, 1) : right(member, count);
              }),
              Strings{"peek"});
}

TEST_F(Counter, EmptyBodiesPassNothing) {
    EXPECT_EQ(culprits([](int /*member*/, int& /*count*/) { return 0; }).size(), 4U);
}

TEST(Pace, AMethodIsOnlySlowIfItsCostClimbsBeforeItRunsOut) {
    const auto isOnlySlow = [](const std::function<std::uint64_t(int)>& cost, int endlessAt) {
        Pace pace;
        for (const int n : {0, 1, 2, 9, 35, 16, 80, 3, 20, 29}) {
            const Step step{.steps = 5U + n, .leeway = {{}, static_cast<std::uint64_t>(n)}};
            if (!pace.isWorthTrying(step)) continue;
            if (n == endlessAt || cost(n) > 100'000'000) {
                pace.noteRunningOut(step);
            } else {
                pace.noteReturn(step, cost(n));
            }
        }
        return pace.isOnlySlow();
    };
    const auto doubling = [](int n) { return std::uint64_t(1) << n; };
    EXPECT_TRUE(isOnlySlow(doubling, -1));
    EXPECT_FALSE(isOnlySlow(doubling, 3));
    EXPECT_FALSE(isOnlySlow([](int n) { return 20 * n; }, 35));
    EXPECT_FALSE(isOnlySlow([](int /*n*/) { return 1'000'000; }, 35));
}

TEST(Promises, AreReadFromANameAndItsComment) {
    const std::vector<std::array<std::string, 3>> rows = {
        {"int indexOfMax", "", "PICKS MAY_TIE"},
        {"int index_of_max", "// The first one.", "PICKS BREAKS_TIES"},
        {"int[] f", "/** A shortest path. */", "PICKS MAY_TIE"},
        {"int[] f", "/** Best case: linear. */", "PICKS"},
        {"int f", "/** The length of a shortest path. */", "PICKS"},
        {"boolean f", "/** Whether the largest is at that index. */", "PICKS"},
        {"std::string longest_prefix", "// Only one result is right.", "PICKS BREAKS_TIES"},
        {"int f", "// The index of an element equal to key.", "MAY_TIE"},
        {"int binarySearch", "", "PICKS MAY_TIE HINTS_SORTED"},
        {"int indexOf", "", "BREAKS_TIES"},
        {"int f", "/** The first of the longest. */", "PICKS BREAKS_TIES"},
        {"Person f", "/** One with this last name.\n @param first where to start */", ""},
        {"int f", "/** Ties are broken arbitrarily. */", "PICKS FREES_TIES"},
        {"void f", "/** A stable sort. */", "PICKS BREAKS_TIES STABLE"},
        {"void f", "/** It need not be stable. */", "PICKS FREES_TIES"},
        {"int f", "/** Index of key in the sorted array a. */", "PICKS HINTS_SORTED"},
        {"int[] f", "/** Returns them in a sorted array. */", "PICKS"},
        {"boolean f", "/** True if it is already sorted. */", "PICKS"},
        {"int[] f", "/** Returns a new array; a is not changed. */", "COPIES KEEPS_ARGUMENT"},
        {"int[] f", "/** It need not be a copy. */", "MAY_SHARE"},
        {"int f", "/** Removes the even numbers, and says how many. */", "CHANGES_ARGUMENT"},
        {"int f", "/** Removes zeros; gives the new length. */", "CHANGES_ARGUMENT GIVES_LENGTH"},
        {"int[] f", "/** Reverses the values. */", ""},
        {"int[] f", "/** Reverses the values in place. */", "CHANGES_ARGUMENT"},
        {"int f", "/** Adds up the queue. */", ""},
        {"int f", "/** It may change its argument. */", "MAY_CHANGE_ARGUMENT"},
        {"int f", "/** It may not change its argument. */", "KEEPS_ARGUMENT"},
        {"int f", "/** Partitions it in place. */", ""}};
    for (const auto& [head, comment, promises] : rows)
        EXPECT_EQ(join(promisesOf(head, comment), " "), promises) << head << comment;
}

/// Of a method `int f`, the promises whose names hold `topic`.
void expectReadings(const std::string& topic, const std::map<std::string, Strings>& comments) {
    for (const auto& [expected, wordings] : comments) {
        for (const std::string& comment : wordings) {
            Strings found = promisesOf("int f", comment);
            std::erase_if(found, [&](const std::string& one) { return !contains(one, topic); });
            EXPECT_EQ(join(found, " "), expected) << comment;
        }
    }
}

TEST(Promises, OfTiesAreUnmistakableOrUnclear) {
    expectReadings(
        "TIES",
        {{"FREES_TIES",
          {"Ties may be broken in any way.", "Ties may be broken either way.",
           "In case of a tie, it does not matter which is returned.",
           "If there is a tie, any index may be returned."}},
         {"BREAKS_TIES",
          {"The first even value, or -1 if there is not any such value.",
           "Index of the first character that is any of a, e.",
           "Words of equal length keep their order.", "The position of the final occurrence.",
           "The one closest to the front.", "Ties are broken as described.",
           "On a tie, the one added first.", "Counted from the first occurrence."}},
         {"UNCLEAR_TIES", {"Mind the ties.", "The first largest. Ties may be broken in any way."}},
         {"",
          {"The largest (the first element has index 0).", "Sorts by length, shortest first.",
           "@param a the first array", "Scans from the first element.",
           "It need not keep their original order."}}});
    EXPECT_EQ(promisesOf("int firstEven", "Any such value will do."), Strings{"BREAKS_TIES"});
    EXPECT_EQ(promisesOf("String lastName", ""), Strings{});
}

TEST(Promises, AreAskedAboutWhereOtherWordsRaiseThem) {
    const std::vector<std::array<std::string, 3>> rows = {
        {"int[] f", "Given numbers in any order, returns them sorted.", "UNCLEAR_ORDER"},
        {"int[] f", "Returns all subsets.", "UNCLEAR_ORDER"},
        {"int[] f", "An unordered list of the divisors.", "UNCLEAR_ORDER"},
        {"int[] f", "Their ordering is unspecified.", "ANY_ORDER"},
        {"int mode", "If several are equally frequent, returns the smallest.", "UNCLEAR_TIES"},
        {"int[] f", "The indices of two elements that add up to n.", "MAY_TIE"},
        {"void f", "Rearranges it so that the evens come before the odds.", "MAY_TIE"},
        {"int f", "The first negative one. Do not return any other.", "BREAKS_TIES"},
        {"int f", "The elements of a are in ascending order.", "UNCLEAR_SORTED"},
        {"int f", "Do not sort or modify the argument.", "KEEPS_ARGUMENT"},
        {"int[] f", "Changes to the result do not affect this object.", "UNCLEAR_COPIES"}};
    for (const auto& [head, comment, promise] : rows)
        EXPECT_TRUE(has(promisesOf(head, comment), promise)) << comment;
}

TEST(Promises, OfSortedInputAreUnmistakableOrLeftToTheReference) {
    expectReadings("SORTED",
                   {{"TAKES_SORTED",
                     {"@param a a sorted array", "Merges the sorted arrays a and b into one.",
                      "Merges two sorted arrays into a sorted one.",
                      "@param a must be sorted in non-decreasing order",
                      "Assumes that the array is sorted in ascending order.",
                      "Precondition: a is sorted in increasing order.", "The input is sorted."}},
                    {"HINTS_SORTED",
                     {"Tells whether key is in the sorted array, by halving.",
                      "Returns a sorted list. Use binary search to find where each value goes."}},
                    {"TAKES_UNSORTED", {"The input need not be sorted."}},
                    {"TAKES_UNSORTED HINTS_SORTED",
                     {"The middle value in the sorted array.\n@param a the values, in any order",
                      "Unlike binary search, the array need not be sorted."}},
                    {"UNCLEAR_SORTED",
                     {"@param a sorted in decreasing order", "@param a sorted by length",
                      "Works best on sorted data."}},
                    {"",
                     {"Returns a sorted copy.", "Tells whether the array is sorted.",
                      "The result must be sorted."}}});
}

TEST(Promises, OfOrderAreUnmistakableOrUnclear) {
    expectReadings("ORDER",
                   {{"ANY_ORDER",
                     {"The values in both arrays, once each, in any order.",
                      "The order of the remaining elements does not matter.",
                      "The result may be in any order."}},
                    {"KEEPS_ORDER", {"Order matters."}},
                    {"PARTLY_ORDERED", {"The order within each group does not matter."}},
                    {"UNCLEAR_ORDER",
                     {"The values may be in any order.", "Not necessarily in order.",
                      "Never mind the order."}},
                    {"",
                     {"@param a the values, in any order", "From low to high, in ascending order.",
                      "Words of equal length keep their order."}}});
}

TEST(Promises, OfCopiesAreUnmistakableOrUnclear) {
    expectReadings("COPIES",
                   {{"COPIES",
                     {"It makes a copy.", "Returns a sorted copy.",
                      "A copy, not the list itself. Copies are shallow."}},
                    {"UNCLEAR_COPIES", {"Think about copying.", "A list of immutable points."}},
                    {"", {"The values with all copies of val taken out.", "It need not copy."}}});
    EXPECT_EQ(
        promisesIn("/** Unlike String, it is not immutable. */ class A { int[] all() {} }", ""),
        Strings{});
}

TEST(Promises, OfALengthAreInWhatIsReturned) {
    expectReadings(
        "LENGTH",
        {{"GIVES_LENGTH",
          {"Removes val, and returns the new number of elements.",
           "Removes val.\n@return how many are left"}},
         {"",
          {"Replaces negatives. Other values are left alone.\n@return how many were replaced",
           "Removes val, shifting the others left.\n@return how many were removed"}}});
}

TEST(Promises, AreReadFromTheClassAndTheHandout) {
    EXPECT_EQ(promisesIn("class A { int pick(int[] a) {} int place(int[] a) {} int peak() {} }\n"
                         "/** Immutable. */ class B { B(int[] a) {} }",
                         "First, pick a name.\n- `place` gives the leftmost.\n- `pick(a)` too.\n"
                         "## peak\n\nThe last one.\n"),
              (Strings{"A.place BREAKS_TIES", "A.peak BREAKS_TIES", "B.new COPIES"}));
}

TEST(JavaPreconditions, AreAssertedOrReported) {
    importing::Files solution = {{"A.java", R"(class A {
        /** @param size must be positive */
        A(int size) { this(size, 0); }
        /** Precondition: 0 <= low <= high.
         * @param name must not be null */
        int f(int low, int high, String name) { return 0; }
        // Assumes that it is sorted and has no duplicates.
        int g(int[] values) { return 0; }
        // Assumes that it is sorted. Must not modify it.
        int i(int[] values) { return 0; }
        /** @param step positive or negative */
        int h(int step) { return 0; } })"}};
    Strings found;
    for (const auto& one : importing::assertPreconditions(solution, {}))
        found.push_back(one.function + ":" + one.condition);
    EXPECT_EQ(found, (Strings{"A.g:", "A.f:0 <= low && low <= high", "A.new:size > 0"}));
    EXPECT_TRUE(contains(solution["A.java"], "{ this(size, 0); assert size > 0; }"));
}

TEST(Preconditions, AreNotAssertedWhereARecursionCouldBreakThem) {
    importing::Files solution = {{"a.c", R"(// Precondition: b > 0
int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
// Precondition: n >= 0
int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); })"}};
    Strings found;
    for (const auto& one : importing::assertPreconditions(solution, {}))
        found.push_back(one.function + ":" + one.condition);
    EXPECT_EQ(found, (Strings{"sum:n >= 0", "gcd:"}));
}

}  // namespace
}  // namespace assay::sequences
