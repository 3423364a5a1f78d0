// expect-score: 6
// expect-fails: size
// expect-text: wanted: std::size_t size() const; nearest found: std::size_t getSize() const

#pragma once

#include <cstddef>
#include <stdexcept>
#include <vector>

template <class T>
class Stack {
public:
    void push(const T& value) { values_.push_back(value); }

    T pop() {
        if (values_.empty()) throw std::out_of_range("the stack is empty");
        T newest = values_.back();
        values_.pop_back();
        return newest;
    }

    std::size_t getSize() const { return values_.size(); }

private:
    std::vector<T> values_;
};
