// Synthetic sample: the memo ends at row 14.
// expect-score: 2.75
// expect-fails: larger, memo
// expect-call: choose(15, 1)
// expect-text: index 15 out of bounds

#include "choose.hpp"

long long memo[15][15];

long long choose(int n, int k) {
    if (k == 0 || k == n) return 1;
    if (memo[n][k] != 0) return memo[n][k];
    long long ways = choose(n - 1, k - 1) + choose(n - 1, k);
    memo[n][k] = ways;
    return ways;
}
