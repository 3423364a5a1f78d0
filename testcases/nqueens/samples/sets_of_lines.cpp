// Synthetic sample: right, in a helper that keeps sets of attacked lines.
// expect-score: full
// expect-fails:

#include <set>
#include "nqueens.hpp"

static bool place(std::vector<int>& queens, int row, std::set<int> cols, std::set<int> sums, std::set<int> differences) {
    if (row == (int)queens.size()) return true;
    for (int col = 0; col < (int)queens.size(); col++) {
        if (cols.count(col) || sums.count(row + col) || differences.count(row - col)) continue;
        queens[row] = col;
        cols.insert(col), sums.insert(row + col), differences.insert(row - col);
        if (place(queens, row + 1, cols, sums, differences)) return true;
        cols.erase(col), sums.erase(row + col), differences.erase(row - col);
    }
    return false;
}

bool NQueensPuzzle::solve(int row) { return place(queenCol, row, {}, {}, {}); }
