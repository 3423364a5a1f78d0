// Synthetic sample: goes on as soon as one earlier queen is harmless.
// expect-score: 0
// expect-fails: small, larger
// expect-call: NQueensPuzzle(4)

#include <cstdlib>
#include "nqueens.hpp"

bool NQueensPuzzle::solve(int row) {
    if (row == numQueens) return true;
    for (int col = 0; col < numQueens; col++) {
        queenCol[row] = col;
        if (row == 0 && solve(1)) return true;
        for (int above = 0; above < row; above++) {
            if (queenCol[above] == col || std::abs(queenCol[above] - col) == row - above) break;
            if (solve(row + 1)) return true;
        }
    }
    return false;
}
