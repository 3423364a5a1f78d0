#include "assay/check.hpp"
#include "judge.hpp"

// A smaller one first, so that code which never ends is found out cheaply.
TEST(Maze, LetterSize) {
    assay::forCases(1, [] { expectSolved(*perfectMazesOf(24, 18)); });
    assay::forCases(1, [] { expectSolved(*perfectMazesOf(380, 285)); });
    // 40,000 cells deep, as the search of one of the template's own mazes can go.
    expectSolved(windingMaze(380, 285, 141));
}
