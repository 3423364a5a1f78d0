#pragma once

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

template <class T>
void insertionSort(std::vector<T>& values) {
    for (std::size_t next = 1; next < values.size(); ++next) {
        for (std::size_t at = next; at > 0 && values[at] < values[at - 1]; --at) {
            std::swap(values[at], values[at - 1]);
        }
    }
}

template <class T>
std::size_t lowerBound(const std::vector<T>& sorted, const T& key) {
    assert(std::is_sorted(sorted.begin(), sorted.end()));
    std::size_t low = 0;
    std::size_t high = sorted.size();
    while (low < high) {
        const std::size_t middle = (low + high) / 2;
        if (sorted[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
