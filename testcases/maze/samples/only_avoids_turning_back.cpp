// Synthetic sample: avoids the cell it came from, which is not enough where there are loops.
// expect-score: 6
// expect-fails: loops

#include "maze.hpp"

static bool search(Maze& maze, int row, int col, int back) {
    bool found = row == maze.rows - 1 && col == maze.cols - 1;
    for (int dir : Maze::DIRECTIONS) {
        if (found || dir == back || !maze.canTravel(row, col, dir)) continue;
        found = search(maze, row + Maze::ROW_CHANGE[dir], col + Maze::COL_CHANGE[dir], (dir + 2) % 4);
    }
    if (found) maze.grid[row][col] = Maze::SOLUTION_PATH;
    return found;
}

void Maze::solveMaze() { search(*this, 0, 0, -1); }
