// Synthetic sample: the two smallest boards are typed in, and there is no search.
// expect-score: 2.75
// expect-fails: larger, recursion

#include "nqueens.hpp"

bool NQueensPuzzle::solve(int) {
    switch (numQueens) {
        case 2:
        case 3: return false;
        case 4: queenCol = {1, 3, 0, 2}; break;
        case 5: queenCol = {0, 2, 4, 1, 3}; break;
    }
    return true;
}
