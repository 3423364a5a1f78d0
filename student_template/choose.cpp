#include "choose.hpp"

long long choose(int n, int k) {
    // Your code goes here.
    return 0;
}
