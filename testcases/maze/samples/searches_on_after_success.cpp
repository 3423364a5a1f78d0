// Synthetic sample: ignores success, and so unmarks the path again.
// expect-score: 4.2
// expect-fails: examples, square, oblong, letter

#include "maze.hpp"

void Maze::solveMaze() {
    solveMaze(0, 0);
}

bool Maze::solveMaze(int row, int col) {
    grid[row][col] = SOLUTION_PATH;
    if (row == rows - 1 && col == cols - 1) return true;
    for (int dir : DIRECTIONS) {
        int r = row + ROW_CHANGE[dir], c = col + COL_CHANGE[dir];
        if (canTravel(row, col, dir) && grid[r][c] != SOLUTION_PATH) solveMaze(r, c);
    }
    grid[row][col] = REACHED;
    return false;
}
