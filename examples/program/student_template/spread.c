#include <stdio.h>

int main(void) {
    // TODO: read the list, and print its smallest value, its largest and their difference.
    return 0;
}
