// Synthetic sample: a loop, beside recursion that runs once and has nothing to do with it.
// expect-score: 3
// expect-fails: recursion

#include "choose.hpp"

int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

const int one = fib(12) / 144;

long long choose(int n, int k) {
    long long ways = one;
    for (int taken = 0; taken < k; ++taken) ways = ways * (n - taken) / (taken + 1);
    return ways;
}
