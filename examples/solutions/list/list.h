#ifndef LIST_H
#define LIST_H

typedef struct Cell {
    int value;
    struct Cell* next;
} Cell;

Cell* reversed(Cell* head);
void remove_all(Cell** head, int value);

#endif
