// Synthetic sample: the visited array is 100 by 100.
// expect-score: 6.5
// expect-fails: letter
// expect-text: index 100 out of bounds

#include <vector>
#include "maze.hpp"

static bool visited[100][100];

void Maze::solveMaze() {
    for (auto& row : visited) for (bool& cell : row) cell = false;
    solveMaze(0, 0);
}

bool Maze::solveMaze(int row, int col) {
    visited[row][col] = true;
    bool found = row == rows - 1 && col == cols - 1;
    for (int dir : DIRECTIONS) {
        int r = row + ROW_CHANGE[dir], c = col + COL_CHANGE[dir];
        if (!found && canTravel(row, col, dir) && !visited[r][c]) found = solveMaze(r, c);
    }
    if (found) grid[row][col] = SOLUTION_PATH;
    return found;
}
