// Synthetic sample: looks no further than the first value.
// expect-score: 0
// expect-fails: examples, random, long

#include "largest.hpp"

int largest(const std::vector<int>& values) { return values.at(0); }
