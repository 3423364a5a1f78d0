// Synthetic sample: choose(0, 0) is taken to be 0.
// expect-score: 2.5
// expect-fails: edges
// expect-call: choose(0, 0)

#include "choose.hpp"

long long choose(int n, int k) {
    if (n == 0) return 0;
    if (k == 0 || k == n) return 1;
    return choose(n - 1, k - 1) + choose(n - 1, k);
}
