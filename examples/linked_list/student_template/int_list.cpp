#include "int_list.hpp"

// Your code goes in each of these.

IntList::IntList(const IntList& other) {}

IntList& IntList::operator=(const IntList& other) { return *this; }

IntList::~IntList() {}

void IntList::pushFront(int value) {}

void IntList::pushBack(int value) {}

int IntList::popFront() { return 0; }

void IntList::reverse() {}
