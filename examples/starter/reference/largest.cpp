#include "largest.hpp"

#include <algorithm>
#include <stdexcept>

int largest(const std::vector<int>& values) {
    if (values.empty()) throw std::invalid_argument("there are no values");
    int best = values.front();
    for (const int value : values) best = std::max(best, value);
    return best;
}
