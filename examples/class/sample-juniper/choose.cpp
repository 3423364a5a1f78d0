// Synthetic student "juniper".
#include "choose.hpp"

long long memo[31][31];

long long choose(int n, int k) {
    if (k == 0 || k == n) return 1;
    if (memo[n][k] != 0) return memo[n][k];
    long long ways = choose(n - 1, k - 1) + choose(n - 1, k);
    memo[n][k] = ways;
    return ways;
}
