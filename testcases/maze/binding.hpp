#pragma once

#include "assay/bind.hpp"
#include "maze.hpp"

/// The grid of the drawn maze after solving.
inline std::vector<std::vector<int>> gridAfterSolving(const std::vector<std::string>& drawing) {
    Maze maze = Maze::fromText(drawing);
    maze.solveMaze();
    return std::move(maze.grid);
}

ASSAY_BIND_AS(gridAfterSolving, "Maze::fromText({}).solveMaze()");
