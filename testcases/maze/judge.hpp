#pragma once

#include "assay/picture.hpp"
#include "maze/mazes.hpp"

// The judge only looks at the marks. It does not search for a path, so it gives no solution away.

using Grid = std::vector<std::vector<int>>;

bool hasWayThrough(const Drawing& maze);

/// What is wrong with the marked cells; empty if they are right.
std::string faultInMarks(const Drawing& maze, const Grid& grid);

assay::Picture drawMarks(const Drawing& maze, const Grid& grid);

/// Has the student's code solve the maze, and fails the check unless the marks are right.
void expectSolved(const Drawing& maze);
