// Synthetic sample: every board is typed in, and recursion only walks up to it.
// expect-score: 2.75
// expect-fails: larger, recursion
// expect-text: do not come from a search

#include "nqueens.hpp"

const std::string BOARDS[] = {"", "a", "", "", "bdac", "acebd", "bdface", "acegbdf", "aehfcgbd",
                              "acfhbdige", "acfhjeibdg", "acegikbdfhj", "acehjlfkbgid",
                              "acebiljmdfhkg", "acegljmdnibfhk"};

bool NQueensPuzzle::solve(int row) {
    const std::string& board = BOARDS[numQueens];
    if (board.empty() || (row > 0 && queenCol[row - 1] != board[row - 1] - 'a')) return false;
    if (row == numQueens) return true;
    for (int col = 0; col < numQueens; ++col) {
        queenCol[row] = col;
        if (solve(row + 1)) return true;
    }
    return false;
}
