// expect-score: 1
// expect-fails: order, text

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
        T newest = values_.front();
        values_.erase(values_.begin());
        return newest;
    }

    std::size_t size() const { return values_.size(); }

private:
    std::vector<T> values_;
};
