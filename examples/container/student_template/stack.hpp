#pragma once

#include <cstddef>

template <class T>
class Stack {
public:
    void push(const T& value) {}
    T pop() { return T(); }
    std::size_t size() const { return 0; }
};
