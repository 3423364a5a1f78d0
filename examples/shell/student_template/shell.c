// Runs each line of standard input as a command, and waits for it to end. It prints no prompt.
//
//   ls -l            words are separated by spaces
//   ls | wc -l       the output of one command is the input of the next
//   ls > list.txt    the output goes to a file
//   exit             ends the shell, as the end of the input does
//
// For a program that does not exist, it prints "NAME: not found" on standard error, and goes on.

int main(void) { return 1; }
