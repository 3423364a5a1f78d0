// Prints the first ten rows of Pascal's triangle.

#include <iostream>

#include "choose.hpp"

int main() {
    for (int n = 0; n < 10; ++n) {
        for (int k = 0; k <= n; ++k) std::cout << choose(n, k) << '\t';
        std::cout << '\n';
    }
}
