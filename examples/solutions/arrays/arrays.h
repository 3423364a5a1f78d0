#ifndef ARRAYS_H
#define ARRAYS_H

long dot(int n, const int left[], const int right[]);
void reverse(int* values, int length);
void bounds(const int* values, int count, int* least, int* most);

#endif
