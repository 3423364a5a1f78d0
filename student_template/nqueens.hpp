#pragma once

#include <string>
#include <vector>

/// Places n queens on an n x n board so that none attacks another. You write solve, in nqueens.cpp.
class NQueensPuzzle {
public:
    int numQueens;
    std::vector<int> queenCol;  ///< the column of the queen in each row; all 0 at first

    /// Solves the puzzle, by calling solve(0).
    explicit NQueensPuzzle(int n);

    /// What solve(0) returned. If it is false, the columns mean nothing.
    bool isSolved() const;
    int getQueenColumn(int row) const;
    /// "Q " for a queen and "+ " for an empty square, a line for each row.
    std::string toString() const;

private:
    /// Given queens in the rows above, tries to fill this row and those below, and says whether it
    /// did.
    bool solve(int row);

    bool solvedByConstructor = false;
};
