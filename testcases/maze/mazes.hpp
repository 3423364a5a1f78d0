#pragma once

#include <rapidcheck.h>

#include <string>
#include <vector>

/// A maze as Maze::toString draws it.
using Drawing = std::vector<std::string>;

enum class Shape { Square, Oblong, Any };

/// Mazes with exactly one way between any two cells. They shrink to smaller ones of the same shape.
rc::Gen<Drawing> perfectMazes(Shape shape, int largestSide);
/// Perfect mazes of exactly this size, which shrink likewise.
rc::Gen<Drawing> perfectMazesOf(int rows, int cols);
/// Mazes of up to 4 x 4 with walls anywhere: most have loops, and some no way through.
rc::Gen<Drawing> tangledMazes();

/// A perfect maze whose way through winds from side to side for `windingRows` rows, an odd number,
/// and then runs straight down.
Drawing windingMaze(int rows, int cols, int windingRows);

/// One corridor that runs right and then down, through `length` cells.
Drawing corridor(int length);
