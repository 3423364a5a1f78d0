// Synthetic sample: a static visited array survives from one maze to the next.
// expect-score: 6.75
// expect-fails: again
// expect-text: only after an earlier call

#include <vector>
#include "maze.hpp"

static bool visited[380][285];

void Maze::solveMaze() {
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
