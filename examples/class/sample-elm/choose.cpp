// Synthetic student "elm".
#include <iostream>
#include <map>
#include "choose.hpp"
using namespace std;

int count;
map<pair<int, int>, long long> known;

long long choose(int n, int k) {
    ++::count;
    cout << "choose(" << n << ", " << k << ")" << endl;
    k = min(k, n - k);
    if (k == 0) return 1;
    if (k == 1) return n;
    if (!known.count({n, k})) known[{n, k}] = choose(n - 1, k - 1) + choose(n - 1, k);
    return known[{n, k}];
}

int main() {
    int n, k;
    cin >> n >> k;
    cout << choose(n, k) << endl;
}
