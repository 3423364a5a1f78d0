// Synthetic sample: the memo is filled before the first call.
// expect-score: full
// expect-fails:

#include "choose.hpp"

long long memo[67][67];

long long choose(int n, int k) {
    if (k == 0 || k == n) return 1;
    if (memo[n][k] == 0) memo[n][k] = choose(n - 1, k - 1) + choose(n - 1, k);
    return memo[n][k];
}

bool warm() {
    for (int k = 0; k <= 66; ++k) choose(66, k);
    return true;
}

const bool warmed = warm();
