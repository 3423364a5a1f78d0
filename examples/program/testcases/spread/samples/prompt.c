// expect-score: 7.2
// expect-text: a prompt that the task did not ask for

#include <limits.h>
#include <stdio.h>

int main(void) {
    int count = 0;
    printf("How many numbers? ");
    if (scanf("%d", &count) != 1) return 1;

    int min = INT_MAX;
    int max = INT_MIN;
    for (int index = 0; index < count; ++index) {
        int value = 0;
        if (scanf("%d", &value) != 1) return 1;
        if (value < min) min = value;
        if (value > max) max = value;
    }
    printf("min: %d\nmax: %d\nspread: %lld\n", min, max, (long long)max - min);
    return 0;
}
