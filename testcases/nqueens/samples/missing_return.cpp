// Synthetic sample: nothing is returned when no column works.
// expect-score: 5.4
// expect-fails: small, larger
// expect-call: NQueensPuzzle(4)
// expect-text: without returning a value

#include <cstdlib>
#include "nqueens.hpp"

bool NQueensPuzzle::solve(int row) {
    if (row == numQueens) return true;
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
}
