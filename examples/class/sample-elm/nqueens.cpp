// Synthetic student "elm".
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
