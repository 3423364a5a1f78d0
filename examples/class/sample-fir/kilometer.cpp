// Synthetic student "fir".
#include "vankin.hpp"

// Describe your algorithm here, and replace the question mark.
// Time: O(?)
long long vankinsKilometer(const Board& board) {
    // Your code goes here.
    return 0;
}
