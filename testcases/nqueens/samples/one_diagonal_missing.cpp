// Synthetic sample: no abs, so one diagonal is never checked.
// expect-score: 3.25
// expect-fails: larger, impossible
// expect-text: attack each other

#include <cstdlib>
#include "nqueens.hpp"

bool NQueensPuzzle::solve(int row) {
    if (row == numQueens) return true;
    for (int col = 0; col < numQueens; col++) {
        bool conflict = false;
        for (int above = 0; above < row; above++) {
            if (queenCol[above] == col || col - queenCol[above] == row - above) conflict = true;
        }
        if (!conflict) {
            queenCol[row] = col;
            if (solve(row + 1)) return true;
        }
    }
    return false;
}
