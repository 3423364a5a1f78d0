// Synthetic sample: it keeps its trail in an array that a long path outgrows.
// expect-score: 6.5
// expect-fails: letter

#include "maze.hpp"

int trail[30000], length;

void Maze::solveMaze() {
    length = 0;
    solveMaze(0, 0);
}

bool Maze::solveMaze(int row, int col) {
    trail[length++] = row * cols + col;
    grid[row][col] = SOLUTION_PATH;
    if (row == rows - 1 && col == cols - 1) return true;
    for (int dir : DIRECTIONS) {
        const int nextRow = row + ROW_CHANGE[dir], nextCol = col + COL_CHANGE[dir];
        if (canTravel(row, col, dir) && grid[nextRow][nextCol] != SOLUTION_PATH &&
            solveMaze(nextRow, nextCol))
            return true;
    }
    grid[row][col] = REACHED;
    --length;
    return false;
}
