// Synthetic sample: right, with the other style of base case.
// expect-score: full
// expect-fails: memo

#include "choose.hpp"

long long choose(int n, int k) {
    if (k < 0 || k > n) return 0;
    if (n == 0) return 1;
    return choose(n - 1, k - 1) + choose(n - 1, k);
}
