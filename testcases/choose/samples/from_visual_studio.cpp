// Synthetic sample: it builds in Visual Studio.
// expect-score: full
// expect-text: includes stdafx.h
// expect-text: needs Windows, and was left out

#include "stdafx.h"
#include <conio.h>
#include <windows.h>

#include "choose.hpp"

long long choose(int n, int k) {
    if (k == 0 || k == n) return 1;
    return choose(n - 1, k - 1) + choose(n - 1, k);
}

void main() {
    printf("%lld\n", choose(5, 2));
    Sleep(100);
    _getch();
}
