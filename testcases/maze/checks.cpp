#include "assay/check.hpp"
#include "binding.hpp"
#include "judge.hpp"

using namespace assay;

// clang-format off
TEST(Maze, Examples) {
    expectSolved({"# #",
                  "# #",
                  "# #"});
    expectSolved({"# ###",
                  "#   #",
                  "### #",
                  "#   #",
                  "### #"});
    expectSolved({"# #####",
                  "#     #",
                  "##### #",
                  "#   # #",
                  "# ### #",
                  "#     #",
                  "##### #"});
}
// clang-format on

RC_GTEST_PROP(Maze, Square, ()) { expectSolved(*perfectMazes(Shape::Square, 9)); }

RC_GTEST_PROP(Maze, Oblong, ()) { expectSolved(*perfectMazes(Shape::Oblong, 9)); }

RC_GTEST_PROP(Maze, Loops, ()) {
    const Drawing maze = *tangledMazes();
    RC_PRE(hasWayThrough(maze));
    expectSolved(maze);
}

RC_GTEST_PROP(Maze, NoWayThrough, ()) {
    const Drawing maze = *tangledMazes();
    RC_PRE(!hasWayThrough(maze));
    expectSolved(maze);
}

TEST(Maze, Recurses) {
    const Cost shorter = measure([] { student::gridAfterSolving(corridor(5)); });
    const Cost longer = measure([] { student::gridAfterSolving(corridor(17)); });
    expect(recursionGrows(shorter, longer, {.depth = 5}),
           "no function calls itself more deeply on a longer path");
}

// A maze with one way through has one right set of marks.
TEST(Maze, Again) {
    const auto marks = [](const Drawing& maze) {
        Grid grid = student::gridAfterSolving(maze);
        for (auto& row : grid) std::replace(row.begin(), row.end(), Maze::UNREACHED, Maze::REACHED);
        return grid;
    };
    forCases(12, [&] {
        const Drawing first = *perfectMazes(Shape::Square, 6);
        expectSameWhenCalledAgain(marks, first, *perfectMazes(Shape::Square, 6));
    });
}
