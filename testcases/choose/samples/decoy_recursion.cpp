// Synthetic sample: a loop, beside recursion that has nothing to do with the input.
// expect-score: 3
// expect-fails: recursion

#include "choose.hpp"

int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

long long choose(int n, int k) {
    long long ways = fib(12) / 144;
    for (int taken = 0; taken < k; ++taken) ways = ways * (n - taken) / (taken + 1);
    return ways;
}
