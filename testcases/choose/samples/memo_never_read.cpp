// Synthetic sample: the memo is written but never read, which costs only the challenge.
// expect-score: full
// expect-fails: memo
// expect-text: not memoised

#include "choose.hpp"

long long memo[67][67];

long long choose(int n, int k) {
    if (k == 0 || k == n) return 1;
    long long ways = choose(n - 1, k - 1) + choose(n - 1, k);
    memo[n][k] = ways;
    return ways;
}
