// Synthetic sample: takes the goal's column from the number of rows.
// expect-score: 4.2
// expect-fails: oblong, loops, letter

#include "maze.hpp"

void Maze::solveMaze() {
    solveMaze(0, 0);
}

bool Maze::solveMaze(int row, int col) {
    grid[row][col] = SOLUTION_PATH;
    if (row == rows - 1 && col == rows - 1) return true;
    for (int dir : DIRECTIONS) {
        int r = row + ROW_CHANGE[dir], c = col + COL_CHANGE[dir];
        if (canTravel(row, col, dir) && grid[r][c] != SOLUTION_PATH && solveMaze(r, c)) return true;
    }
    grid[row][col] = REACHED;
    return false;
}
