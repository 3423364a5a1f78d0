// Prints the handout's board and its best scores.

#include <iomanip>
#include <iostream>

#include "vankin.hpp"

int main() {
    const Board board = {{-1, 7, -8, 10, -5},
                         {-4, -9, 8, -6, 0},
                         {5, -2, -6, -6, 7},
                         {-7, 4, 7, -3, -3},
                         {7, 1, -6, 4, -9}};
    for (const std::vector<int>& row : board) {
        for (const int value : row) std::cout << std::setw(4) << value;
        std::cout << '\n';
    }
#ifdef HAS_MILE
    std::cout << "Best Mile: " << vankinsMile(board) << '\n';
#endif
#ifdef HAS_KILOMETER
    std::cout << "Best Kilometer: " << vankinsKilometer(board) << '\n';
#endif
}
