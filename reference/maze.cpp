#include "maze.hpp"

void Maze::solveMaze() { solveMaze(0, 0); }

// The marked cells are always the path from the start to this cell.
bool Maze::solveMaze(int row, int col) {
    grid[row][col] = SOLUTION_PATH;
    if (row == rows - 1 && col == cols - 1) return true;

    for (const int dir : DIRECTIONS) {
        const int nextRow = row + ROW_CHANGE[dir];
        const int nextCol = col + COL_CHANGE[dir];
        if (!canTravel(row, col, dir) || grid[nextRow][nextCol] == SOLUTION_PATH) continue;
        if (solveMaze(nextRow, nextCol)) return true;
    }

    grid[row][col] = REACHED;  // A dead end: take this cell off the path.
    return false;
}
