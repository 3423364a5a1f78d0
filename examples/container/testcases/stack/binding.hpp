#pragma once

#include <string>
#include <vector>

#include "assay/bind.hpp"
#include "stack.hpp"

// Each adapter uses as little of the class as it can, so that a missing method costs little.

template <class T>
std::vector<T> pushThenPop(const std::vector<T>& values) {
    Stack<T> stack;
    for (const T& value : values) stack.push(value);
    std::vector<T> popped;
    while (popped.size() < values.size()) popped.push_back(stack.pop());
    return popped;
}

inline std::vector<int> popNumbers(const std::vector<int>& pushed) { return pushThenPop(pushed); }

inline std::vector<std::string> popWords(const std::vector<std::string>& pushed) {
    return pushThenPop(pushed);
}

inline std::size_t sizeAfter(const std::vector<int>& pushed) {
    Stack<int> stack;
    for (const int value : pushed) stack.push(value);
    return stack.size();
}

inline int popFromEmpty() { return Stack<int>().pop(); }

ASSAY_BIND(popNumbers);
ASSAY_BIND(popWords);
ASSAY_BIND(sizeAfter);
ASSAY_BIND_AS(popFromEmpty, "Stack<int>().pop()");
