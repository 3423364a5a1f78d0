CFLAGS = -std=gnu11 -g -Wall -fsanitize=address,undefined

shell: shell.c
	$(CC) $(CFLAGS) -o shell shell.c
