// Synthetic student "maple".
#include <vector>
#include "maze.hpp"

static std::vector<std::vector<bool>> visited;

void Maze::solveMaze() {
    visited.assign(rows, std::vector<bool>(cols, false));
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
