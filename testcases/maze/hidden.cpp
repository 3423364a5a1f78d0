#include "assay/check.hpp"
#include "judge.hpp"

// A smaller one first, so that code which never ends is found out cheaply.
TEST(Maze, LetterSize) {
    assay::forCases(1, [] { expectSolved(*perfectMazesOf(24, 18)); });
    assay::forCases(1, [] { expectSolved(*perfectMazesOf(380, 285)); });
}
