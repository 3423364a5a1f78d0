#include "nqueens.hpp"

#include <cstdlib>

namespace {

// Whether a queen in an earlier row shares a column or a diagonal with this square.
bool isAttacked(const std::vector<int>& queenCol, int row, int col) {
    for (int earlierRow = 0; earlierRow < row; ++earlierRow) {
        const int colDistance = std::abs(col - queenCol[earlierRow]);
        if (colDistance == 0 || colDistance == row - earlierRow) return true;
    }
    return false;
}

}  // namespace

bool NQueensPuzzle::solve(int row) {
    if (row == numQueens) return true;

    for (int col = 0; col < numQueens; ++col) {
        if (isAttacked(queenCol, row, col)) continue;
        queenCol[row] = col;
        if (solve(row + 1)) return true;
    }
    return false;
}
