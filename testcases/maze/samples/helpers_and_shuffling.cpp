// Synthetic sample: right, in two helpers that call each other, in an order drawn from the clock.
// expect-score: full
// expect-fails:

#include <algorithm>
#include <ctime>
#include <random>
#include "maze.hpp"

static bool visit(Maze& maze, int row, int col, std::mt19937& random);

static bool step(Maze& maze, int row, int col, int dir, std::mt19937& random) {
    int r = row + Maze::ROW_CHANGE[dir], c = col + Maze::COL_CHANGE[dir];
    return maze.canTravel(row, col, dir) && maze.grid[r][c] != Maze::SOLUTION_PATH && visit(maze, r, c, random);
}

static bool visit(Maze& maze, int row, int col, std::mt19937& random) {
    maze.grid[row][col] = Maze::SOLUTION_PATH;
    if (row == maze.rows - 1 && col == maze.cols - 1) return true;
    auto order = Maze::DIRECTIONS;
    std::shuffle(order.begin(), order.end(), random);
    for (int dir : order) {
        if (step(maze, row, col, dir, random)) return true;
    }
    maze.grid[row][col] = Maze::REACHED;
    return false;
}

void Maze::solveMaze() {
    std::mt19937 random(std::time(nullptr) + std::random_device()());
    visit(*this, 0, 0, random);
}
