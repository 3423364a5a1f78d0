// expect-score: 6
// expect-fails: memory
// expect-text: at stack.hpp:30

#ifndef STACK_HPP
#define STACK_HPP

#include <stdexcept>

template <typename T>
class Stack {
    struct Node {
        T value;
        Node* below;
    };
    Node* top_ = nullptr;
    unsigned count_ = 0;

    void drop() {
        Node* old = top_;
        top_ = old->below;
        --count_;
    }

public:
    ~Stack() {
        while (top_ != nullptr) drop();
    }
    void push(T value) {
        top_ = new Node{value, top_};
        ++count_;
    }
    T pop() {
        if (top_ == nullptr) throw std::out_of_range("empty");
        T value = top_->value;
        drop();
        return value;
    }
    unsigned size() const { return count_; }
};

#endif
