// Synthetic sample: counts leaves in a global that is never reset.
// expect-score: 3.75
// expect-fails: again, memo
// expect-text: only after an earlier call

#include "choose.hpp"

long long leaves = 0;

void walk(int n, int k) {
    if (k == 0 || k == n) {
        ++leaves;
        return;
    }
    walk(n - 1, k - 1);
    walk(n - 1, k);
}

long long choose(int n, int k) {
    walk(n, k);
    return leaves;
}
