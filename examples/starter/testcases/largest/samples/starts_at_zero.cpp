// Synthetic sample: the best value starts at 0, and an empty list is not refused.
// expect-score: 2
// expect-fails: random, empty
// expect-call: largest({-1})

#include "largest.hpp"

int largest(const std::vector<int>& values) {
    int best = 0;
    for (int value : values) {
        if (value > best) best = value;
    }
    return best;
}
