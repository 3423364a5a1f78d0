// Synthetic sample: only k = 0 ends the recursion, so it never does.
// expect-score: 0
// expect-fails: edges, table, larger
// expect-call: choose(1, 0)
// expect-text: recursion never

#include "choose.hpp"

long long choose(int n, int k) {
    if (k == n) return 1;
    return choose(n - 1, k - 1) + choose(n - 1, k);
}
