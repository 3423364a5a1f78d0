#pragma once

#include <vector>

/// A singly linked list that owns its nodes.
class IntList {
public:
    IntList() = default;
    IntList(const IntList& other);
    IntList& operator=(const IntList& other);
    ~IntList();

    void pushFront(int value);
    /// Takes constant time.
    void pushBack(int value);
    /// Removes and returns the first value. Throws std::out_of_range if there is none.
    int popFront();
    void reverse();

    /// The values from front to back. This one is written for you.
    std::vector<int> values() const {
        std::vector<int> all;
        for (const Node* node = head; node != nullptr; node = node->next)
            all.push_back(node->value);
        return all;
    }

private:
    struct Node {
        int value;
        Node* next;
    };

    Node* head = nullptr;
    Node* tail = nullptr;
};
