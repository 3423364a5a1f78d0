// Synthetic sample: the right boards from a loop, with a recursive conflict test.
// expect-score: 7.5
// expect-fails: recursion

#include <cstdlib>
#include "nqueens.hpp"

static bool safe(const std::vector<int>& queens, int row, int above) {
    if (above < 0) return true;
    int apart = std::abs(queens[above] - queens[row]);
    return apart != 0 && apart != row - above && safe(queens, row, above - 1);
}

bool NQueensPuzzle::solve(int row) {
    queenCol[0] = -1;
    while (row >= 0 && row < numQueens) {
        if (++queenCol[row] == numQueens) {
            row--;
        } else if (safe(queenCol, row, row - 1) && ++row < numQueens) {
            queenCol[row] = -1;
        }
    }
    return row == numQueens;
}
