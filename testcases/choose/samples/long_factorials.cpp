// Synthetic sample: the right values, from a recursive factorial.
// expect-score: 3
// expect-fails: recursion

#include "choose.hpp"

long long factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

long long choose(int n, int k) { return factorial(n) / (factorial(k) * factorial(n - k)); }
