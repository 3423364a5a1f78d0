// expect-score: 9
// expect-fails: growth

#include <stdio.h>

int values[100000];

int main(void) {
    int count = 0;
    scanf("%d", &count);
    for (int index = 0; index < count; ++index) scanf("%d", &values[index]);

    long long min = values[0], max = values[0];
    for (int low = 0; low < count; ++low) {
        for (int high = 0; high < count; ++high) {
            if ((long long)values[high] - values[low] > max - min) {
                min = values[low];
                max = values[high];
            }
        }
    }
    printf("min: %lld\nmax: %lld\nspread: %lld", min, max, max - min);
}
