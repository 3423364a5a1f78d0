// Synthetic sample: never unmarks a cell.
// expect-score: 4.2
// expect-fails: square, oblong, loops, letter
// expect-text: not on the path are marked too

#include "maze.hpp"

void Maze::solveMaze() {
    solveMaze(0, 0);
}

bool Maze::solveMaze(int row, int col) {
    grid[row][col] = SOLUTION_PATH;
    if (row == rows - 1 && col == cols - 1) return true;
    for (int dir : DIRECTIONS) {
        int r = row + ROW_CHANGE[dir], c = col + COL_CHANGE[dir];
        if (canTravel(row, col, dir) && grid[r][c] != SOLUTION_PATH && solveMaze(r, c)) return true;
    }
    return false;
}
