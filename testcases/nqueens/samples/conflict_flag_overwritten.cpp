// Synthetic sample: only the last earlier row decides.
// expect-score: 5.4
// expect-fails: small, larger
// expect-call: NQueensPuzzle(4)
// expect-text: attack each other

#include <cstdlib>
#include "nqueens.hpp"

bool NQueensPuzzle::solve(int row) {
    if (row == numQueens) return true;
    for (int col = 0; col < numQueens; col++) {
        bool conflict = false;
        for (int above = 0; above < row; above++) {
            conflict = queenCol[above] == col || std::abs(queenCol[above] - col) == row - above;
        }
        if (!conflict) {
            queenCol[row] = col;
            if (solve(row + 1)) return true;
        }
    }
    return false;
}
