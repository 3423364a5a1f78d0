// Synthetic sample: rows that have no queen yet count as attackers.
// expect-score: 5.4
// expect-fails: small, larger
// expect-call: NQueensPuzzle(4)

#include <cstdlib>
#include "nqueens.hpp"

bool NQueensPuzzle::solve(int row) {
    if (row == numQueens) return true;
    for (int col = 0; col < numQueens; col++) {
        bool conflict = false;
        for (int above = 0; above < numQueens; above++) {
            if (above == row) continue;
            if (queenCol[above] == col || std::abs(queenCol[above] - col) == std::abs(row - above)) conflict = true;
        }
        if (!conflict) {
            queenCol[row] = col;
            if (solve(row + 1)) return true;
        }
    }
    return false;
}
