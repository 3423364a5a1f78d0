// Synthetic sample: looks at the next cell before asking whether there is one.
// expect-score: 4.2
// expect-fails: examples, square, oblong, letter
// expect-text: used an index outside a vector
// expect-text: at maze.cpp:18

#include "maze.hpp"

void Maze::solveMaze() {
    solveMaze(0, 0);
}

bool Maze::solveMaze(int row, int col) {
    grid[row][col] = SOLUTION_PATH;
    if (row == rows - 1 && col == cols - 1) return true;
    for (int dir : DIRECTIONS) {
        int r = row + ROW_CHANGE[dir], c = col + COL_CHANGE[dir];
        if (grid[r][c] != SOLUTION_PATH && canTravel(row, col, dir) && solveMaze(r, c)) return true;
    }
    grid[row][col] = REACHED;
    return false;
}
