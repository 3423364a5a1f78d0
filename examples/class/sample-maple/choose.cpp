// Synthetic student "maple".
#include "choose.hpp"

int factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

long long choose(int n, int k) { return factorial(n) / (factorial(k) * factorial(n - k)); }
