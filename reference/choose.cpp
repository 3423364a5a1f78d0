#include "choose.hpp"

namespace {

// Row 66 is the last whose entries all fit in a long long.
constexpr int ROWS = 67;

// No entry of Pascal's triangle is 0, so 0 can mean "not worked out yet".
long long memo[ROWS][ROWS];

}  // namespace

// Pascal's rule: the last of the n things is either chosen or not.
long long choose(int n, int k) {
    if (k == 0 || k == n) return 1;
    if (memo[n][k] == 0) memo[n][k] = choose(n - 1, k - 1) + choose(n - 1, k);
    return memo[n][k];
}
