// Synthetic sample: only steps onto UNREACHED cells, of which there are none.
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
        if (canTravel(row, col, dir) && grid[r][c] == UNREACHED && solveMaze(r, c)) return true;
    }
    grid[row][col] = REACHED;
    return false;
}
