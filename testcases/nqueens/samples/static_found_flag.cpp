// Synthetic sample: a static flag is still set when the next puzzle starts.
// expect-score: 8.75
// expect-fails: again
// expect-text: only after an earlier call

#include <cstdlib>
#include "nqueens.hpp"

bool NQueensPuzzle::solve(int row) {
    static bool found = false;
    if (found || row == numQueens) return found = true;
    for (int col = 0; col < numQueens; col++) {
        bool conflict = false;
        for (int above = 0; above < row; above++) {
            if (queenCol[above] == col || std::abs(queenCol[above] - col) == row - above) conflict = true;
        }
        if (!conflict) {
            queenCol[row] = col;
            if (solve(row + 1)) return true;
        }
    }
    return false;
}
