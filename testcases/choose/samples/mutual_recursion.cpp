// Synthetic sample: right, through two functions that call each other.
// expect-score: full
// expect-fails: memo

#include "choose.hpp"

long long split(int n, int k) { return choose(n - 1, k - 1) + choose(n - 1, k); }

long long choose(int n, int k) { return k == 0 || k == n ? 1 : split(n, k); }
