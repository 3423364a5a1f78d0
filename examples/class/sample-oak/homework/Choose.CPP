// Synthetic student "oak".
#include "choose.hpp"

long long choose(int n, int k) {
    if (k == 0 || k == n) return 1;
    return choose(n - 1, k - 1) + choose(n - 1, k);
}
