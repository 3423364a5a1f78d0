#include "nqueens.hpp"

bool NQueensPuzzle::solve(int row) {
    // Your code goes here.
    return false;
}
