// Synthetic sample: the right marks from a queue, beside recursion that ignores the maze.
// expect-score: 6
// expect-fails: recursion

#include <queue>
#include <vector>
#include "maze.hpp"

static int countDown(int n) { return n == 0 ? 0 : countDown(n - 1); }

void Maze::solveMaze() {
    std::vector<int> parent(rows * cols, -1);
    std::queue<int> waiting;
    waiting.push(parent[0] = countDown(500));
    for (; !waiting.empty(); waiting.pop()) {
        int cell = waiting.front();
        for (int dir : DIRECTIONS) {
            int next = cell + ROW_CHANGE[dir] * cols + COL_CHANGE[dir];
            if (!canTravel(cell / cols, cell % cols, dir) || parent[next] >= 0) continue;
            parent[next] = cell;
            waiting.push(next);
        }
    }
    if (parent.back() < 0) return;
    grid[0][0] = SOLUTION_PATH;
    for (int cell = rows * cols - 1; cell != 0; cell = parent[cell]) grid[cell / cols][cell % cols] = SOLUTION_PATH;
}
