// expect-score: 7
// expect-fails: plumbing
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 64, LONGEST_LINE = 1024 };

// In a child: becomes the command, with its input and output already in place.
static void become(char* command) {
    char* words[MOST_WORDS + 1] = {NULL};
    int count = 0;
    for (char* word = strtok(command, " "); word && count < MOST_WORDS; word = strtok(NULL, " ")) {
        if (strcmp(word, ">") != 0) {
            words[count++] = word;
            continue;
        }
        const char* path = strtok(NULL, " ");
        const int file = path ? open(path, O_WRONLY | O_CREAT, 0644) : -1;
        if (file < 0) _exit(1);
        dup2(file, STDOUT_FILENO);
        close(file);
    }
    if (count == 0) _exit(0);
    execvp(words[0], words);
    fprintf(stderr, "%s: not found\n", words[0]);
    _exit(127);
}

static void run_pipeline(char* line) {
    int input = STDIN_FILENO;
    while (line) {
        char* command = strsep(&line, "|");
        int ends[2] = {-1, STDOUT_FILENO};
        if (line && pipe(ends) != 0) break;
        if (fork() == 0) {
            dup2(input, STDIN_FILENO);
            dup2(ends[1], STDOUT_FILENO);
            if (line) close(ends[0]);
            become(command);
        }
        if (input != STDIN_FILENO) close(input);
        if (line) close(ends[1]);
        input = ends[0];
    }
    while (wait(NULL) > 0) {
    }
}

int main(void) {
    char line[LONGEST_LINE];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        if (strcmp(line, "exit") == 0) break;
        run_pipeline(line);
    }
    return 0;
}
