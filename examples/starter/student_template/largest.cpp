#include "largest.hpp"

int largest(const std::vector<int>& values) {
    // Your code goes here.
    return 0;
}
