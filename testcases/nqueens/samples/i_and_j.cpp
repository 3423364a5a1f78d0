// Synthetic sample: right, with loop variables that earn advice.
// expect-score: full
// expect-fails:
// expect-text: say more than i and j

#include <cstdlib>
#include "nqueens.hpp"

bool NQueensPuzzle::solve(int row) {
    if (row == numQueens) return true;
    for (int i = 0; i < numQueens; i++) {
        bool conflict = false;
        for (int j = 0; j < row; j++) {
            if (queenCol[j] == i || std::abs(queenCol[j] - i) == row - j) conflict = true;
        }
        if (!conflict) {
            queenCol[row] = i;
            if (solve(row + 1)) return true;
        }
    }
    return false;
}
