#include "arrays.h"

long dot(int n, const int left[], const int right[]) {
    long sum = 0;
    for (int at = 0; at < n; ++at) sum += (long)left[at] * right[at];
    return sum;
}

void reverse(int* values, int length) {
    for (int low = 0, high = length - 1; low < high; ++low, --high) {
        const int kept = values[low];
        values[low] = values[high];
        values[high] = kept;
    }
}

void bounds(const int* values, int count, int* least, int* most) {
    *least = *most = values[0];
    for (int at = 1; at < count; ++at) {
        if (values[at] < *least) *least = values[at];
        if (values[at] > *most) *most = values[at];
    }
}
