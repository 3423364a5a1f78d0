// Synthetic sample: only main marks the memo's entries as unknown.
// expect-score: 0.5
// expect-fails: table, larger
// expect-text: your main is not run in grading, so it never sets up memo

#include <cstring>

#include "choose.hpp"

long long memo[67][67];

long long choose(int n, int k) {
    if (k == 0 || k == n) return 1;
    if (memo[n][k] == -1) memo[n][k] = choose(n - 1, k - 1) + choose(n - 1, k);
    return memo[n][k];
}

int main() {
    std::memset(memo, -1, sizeof memo);
    return choose(5, 2) == 10 ? 0 : 1;
}
