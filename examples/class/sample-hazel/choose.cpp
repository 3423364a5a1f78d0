// Synthetic student "hazel".
#include "choose.hpp"

long long choose(int n, int k) {
    long long ways = 1;
    for (int taken = 0; taken < k; ++taken) ways = ways * (n - taken) / (taken + 1);
    return ways;
}
