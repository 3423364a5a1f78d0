#include "list.h"

#include <stdlib.h>

Cell* reversed(Cell* head) {
    Cell* done = NULL;
    while (head != NULL) {
        Cell* rest = head->next;
        head->next = done;
        done = head;
        head = rest;
    }
    return done;
}

void remove_all(Cell** head, int value) {
    while (*head != NULL) {
        Cell* cell = *head;
        if (cell->value == value) {
            *head = cell->next;
            free(cell);
        } else {
            head = &cell->next;
        }
    }
}
