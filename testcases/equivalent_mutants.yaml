# Changes to the reference that `assay verify --mutants` cannot catch, because they are right too.
format: 1
mutants:
  - file: choose.cpp
    from: constexpr int ROWS = 67;
    to: constexpr int ROWS = 68;
    reason: The extra row and column are never used.
  - file: choose.cpp
    from: if (k == 0 || k == n) return 1;
    to: if (k == 0 || k >= n) return 1;
    reason: k never exceeds n.
  - file: maze.cpp
    from: if (row == rows - 1 && col == cols - 1) return true;
    to:
      - if (row >= rows - 1 && col == cols - 1) return true;
      - if (row == rows - 1 && col >= cols - 1) return true;
    reason: The search never leaves the grid.
  - file: maze.cpp
    from: if (!canTravel(row, col, dir) || grid[nextRow][nextCol] == SOLUTION_PATH) continue;
    to: if (!canTravel(row, col, dir) || grid[nextRow][nextCol] >= SOLUTION_PATH) continue;
    reason: SOLUTION_PATH is the largest value that a cell can hold.
  - file: nqueens.cpp
    from: if (row == numQueens) return true;
    to: if (row >= numQueens) return true;
    reason: row rises by one from 0, and stops at numQueens.
  - file: mile.cpp
    from: ScoreTable best(n + 1, std::vector<long long>(n + 1, 0));
    to:
      - ScoreTable best(n + 2, std::vector<long long>(n + 1, 0));
      - ScoreTable best(n + 1, std::vector<long long>(n + 2, 0));
    reason: The extra row or column is never read.
  - file: kilometer.cpp
    from: ScoreTable best(n + 1, std::vector<long long>(n, 0));
    to: ScoreTable best(n + 2, std::vector<long long>(n, 0));
    reason: The extra row is never read.
