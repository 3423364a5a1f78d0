// expect-score: 4
// expect-fails: empty, text, clean

#pragma once

#include <cstddef>
#include <stdexcept>
#include <vector>

template <class T>
class Stack {
public:
    void push(const T& value) { values_.push_back(value); }

    T pop() {
        int unused;
        if (values_.empty()) return 0;
        int newest = values_.back();
        values_.pop_back();
        return newest;
    }

    std::size_t size() const { return values_.size(); }

private:
    std::vector<T> values_;
};
