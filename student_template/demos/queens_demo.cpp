// Usage: queens_demo [N]

#include <cstdlib>
#include <iostream>

#include "nqueens.hpp"

int main(int argc, char** argv) {
    const int n = argc > 1 ? std::atoi(argv[1]) : 8;
    if (n < 1) {
        std::cerr << "usage: queens_demo [N], with N at least 1\n";
        return 2;
    }
    const NQueensPuzzle puzzle(n);
    std::cout << (puzzle.isSolved() ? puzzle.toString() : "No solution.\n");
}
