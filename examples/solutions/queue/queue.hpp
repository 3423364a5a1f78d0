#pragma once

#include <cstddef>
#include <stdexcept>
#include <utility>

template <class T>
class Queue {
public:
    Queue() = default;
    Queue(const Queue& other) {
        for (const Node* node = other.front_; node != nullptr; node = node->next) push(node->value);
    }
    Queue& operator=(Queue other) {
        std::swap(front_, other.front_);
        std::swap(back_, other.back_);
        std::swap(size_, other.size_);
        return *this;
    }
    ~Queue() {
        while (!empty()) pop();
    }

    void push(const T& value) {
        Node* node = new Node{value, nullptr};
        (empty() ? front_ : back_->next) = node;
        back_ = node;
        ++size_;
    }
    T pop() {
        if (empty()) throw std::out_of_range("the queue is empty");
        const Node first = *front_;
        delete front_;
        front_ = first.next;
        --size_;
        return first.value;
    }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

private:
    struct Node {
        T value;
        Node* next;
    };
    Node* front_ = nullptr;
    Node* back_ = nullptr;
    std::size_t size_ = 0;
};
