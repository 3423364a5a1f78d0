// Synthetic sample: right, recursing in a lambda over a table that is cleared at each call.
// expect-score: full
// expect-fails:

#include <functional>
#include <vector>
#include "choose.hpp"

long long choose(int n, int k) {
    std::vector<std::vector<long long>> memo(100, std::vector<long long>(100, -1));
    std::function<long long(int, int)> ways = [&](int row, int col) -> long long {
        if (col == 0 || col == row) return 1;
        if (memo[row][col] < 0) memo[row][col] = ways(row - 1, col - 1) + ways(row - 1, col);
        return memo[row][col];
    };
    return ways(n, k);
}
