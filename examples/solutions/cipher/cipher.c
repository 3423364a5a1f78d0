#include <stdio.h>

void rotate(char* text, unsigned by) {
    for (; *text != '\0'; ++text) {
        if (*text >= 'a' && *text <= 'z') *text = (char)('a' + (*text - 'a' + by % 26) % 26);
    }
}

int occurrences(const char* text, char wanted) {
    int count = 0;
    while (*text != '\0') {
        if (*text++ == wanted) ++count;
    }
    return count;
}

int main(void) {
    char text[] = "hello";
    rotate(text, 13);
    puts(text);
}
