// Synthetic sample: popFront deletes the node twice.
// expect-score: 1
// expect-fails: operations
// expect-call: IntList a; a.pushFront(0); a.popFront();
// expect-text: freed the same memory twice

#include "int_list.hpp"

#include <stdexcept>
#include <utility>

IntList::IntList(const IntList& other) {
    for (const Node* node = other.head; node != nullptr; node = node->next) pushBack(node->value);
}

IntList& IntList::operator=(const IntList& other) {
    IntList copy(other);
    std::swap(head, copy.head);
    std::swap(tail, copy.tail);
    return *this;
}

IntList::~IntList() {
    while (head != nullptr) delete std::exchange(head, head->next);
}

void IntList::pushFront(int value) {
    head = new Node{value, head};
    if (head->next == nullptr) tail = head;
}

void IntList::pushBack(int value) {
    Node*& end = head == nullptr ? head : tail->next;
    end = new Node{value, nullptr};
    tail = end;
}

int IntList::popFront() {
    if (head == nullptr) throw std::out_of_range("the list is empty");
    const int value = head->value;
    Node* old = std::exchange(head, head->next);
    delete old;
    delete old;
    return value;
}

void IntList::reverse() {
    tail = head;
    Node* reversed = nullptr;
    while (head != nullptr) {
        Node* node = std::exchange(head, head->next);
        node->next = std::exchange(reversed, node);
    }
    head = reversed;
}
