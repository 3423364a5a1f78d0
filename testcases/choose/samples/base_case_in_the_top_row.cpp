// Synthetic sample: Pascal's rule, all the way up to row 0.
// expect-score: full
// expect-fails: memo

#include "choose.hpp"

long long choose(int n, int k) {
    if (n == 0) return k == 0 ? 1 : 0;
    return choose(n - 1, k - 1) + choose(n - 1, k);
}
