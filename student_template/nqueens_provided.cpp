// The parts of NQueensPuzzle that are written for you. Grading always uses the original of this
// file.

#include "nqueens.hpp"

NQueensPuzzle::NQueensPuzzle(int n) : numQueens(n), queenCol(n) { solvedByConstructor = solve(0); }

bool NQueensPuzzle::isSolved() const { return solvedByConstructor; }

int NQueensPuzzle::getQueenColumn(int row) const { return queenCol.at(row); }

std::string NQueensPuzzle::toString() const {
    std::string text;
    for (int row = 0; row < numQueens; ++row) {
        for (int col = 0; col < numQueens; ++col) text += queenCol[row] == col ? "Q " : "+ ";
        text += "\n";
    }
    return text;
}
