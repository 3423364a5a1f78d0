// Synthetic sample: succeeds before marking the goal.
// expect-score: 4.2
// expect-fails: examples, square, oblong, letter
// expect-call: Maze::fromText({"# #", "# #", "# #"}).solveMaze()

#include "maze.hpp"

void Maze::solveMaze() {
    solveMaze(0, 0);
}

bool Maze::solveMaze(int row, int col) {
    if (row == rows - 1 && col == cols - 1) return true;
    grid[row][col] = SOLUTION_PATH;
    for (int dir : DIRECTIONS) {
        int r = row + ROW_CHANGE[dir], c = col + COL_CHANGE[dir];
        if (canTravel(row, col, dir) && grid[r][c] != SOLUTION_PATH && solveMaze(r, c)) return true;
    }
    grid[row][col] = REACHED;
    return false;
}
