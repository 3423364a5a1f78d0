#include "binding.hpp"
#include "judge.hpp"

using namespace assay;

namespace {

void expectValid(int n) {
    illustrate({});
    const Columns columns = student::solvedQueenColumns(n);
    illustrate([columns] { return drawQueens(columns); });
    const std::string fault = faultInQueens(columns, n);
    expect(fault.empty(), fault);
}

}  // namespace

TEST(Queens, Four) {
    for (const int n : {1, 4}) expectValid(n);
}

// This one needs no backtracking.
TEST(Queens, Five) {
    for (const int n : {1, 5}) expectValid(n);
}

TEST(Queens, Larger) {
    for (int n = 6; n <= 14; ++n) expectValid(n);
}

TEST(Queens, Impossible) {
    for (const int n : {2, 3}) expectEqual(student::queensSolveResult(n), false);
}

// Four queens cannot be placed without going back, so a recursive search must branch.
TEST(Queens, Recurses) {
    const Cost one = measure([] { student::solvedQueenColumns(1); });
    const Cost more = measure([] {
        for (const int n : {4, 8}) student::solvedQueenColumns(n);
    });
    expect(recursionGrows(one, more, {.depth = 4, .forks = 1}),
           "no function calls itself for the next row, and again when that fails");
}

// A search is lucky on some boards and unlucky on others: 6 queens take six times the tries that 5
// take. Looking a board up takes about as long as it did for the size before.
TEST(Queens, Searches) {
    constexpr int largestOfHandout = 8;
    Columns columns;
    const auto stepsFor = [&](int n) {
        return static_cast<double>(
            measure([&] { columns = student::solvedQueenColumns(n); }).steps());
    };
    const double fixed = stepsFor(1);
    double before = stepsFor(4) - fixed;
    for (int n = 5; n <= 14; ++n) {
        const double steps = stepsFor(n) - fixed;
        // A search that goes wrong early has cost its points elsewhere.
        if (n <= largestOfHandout && !faultInQueens(columns, n).empty()) return;
        if (steps > 2.2 * std::max(before, 10.0)) return;
        before = steps;
    }
    fail(
        "it takes hardly longer for any n than for the one before, so these boards do not come "
        "from a search");
}

TEST(Queens, Again) {
    for (const int first : {1, 4, 5}) {
        for (const int second : {1, 4, 5})
            expectSameWhenCalledAgain(student::solvedQueenColumns, first, second);
    }
}
