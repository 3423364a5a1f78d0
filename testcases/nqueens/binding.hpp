#pragma once

#include "assay/bind.hpp"
#include "nqueens.hpp"

/// The column of each row's queen; none if solve(0) said that it failed.
inline std::vector<int> solvedQueenColumns(int n) {
    const NQueensPuzzle puzzle(n);
    return puzzle.isSolved() ? puzzle.queenCol : std::vector<int>();
}

inline bool queensSolveResult(int n) { return NQueensPuzzle(n).isSolved(); }

ASSAY_BIND_AS(solvedQueenColumns, "NQueensPuzzle({})");
ASSAY_BIND_AS(queensSolveResult, "NQueensPuzzle({}).isSolved()");
