#pragma once

/// Turns values into the author's linked nodes, and nodes and containers back into values. It runs
/// beside the student's code, and in a program built for debugging.

#include <array>
#include <cstdlib>
#include <set>
#include <stdexcept>

#include "assay/signature.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer's name
extern "C" [[gnu::weak]] int __asan_address_is_poisoned(const volatile void* address);

namespace assay {
namespace detail {

/// A list is its values in order. A tree is its values level by level, with a gap for each absent
/// child of a node that is there.
template <class Node, class Value, Value Node::*Member, Node* Node::*... Links>
struct NodeLayout : std::true_type {
    static constexpr bool isList = sizeof...(Links) == 1;
    using Values = std::vector<std::conditional_t<isList, Value, std::optional<Value>>>;
    static constexpr auto payload = Member;
    static constexpr std::array<Node * Node::*, sizeof...(Links)> links = {Links...};
};

#ifdef ASSAY_C_PROJECT
template <class Node, class Value>
Node* newNode(const Value& /*value*/) {
    return static_cast<Node*>(std::calloc(1, sizeof(Node)));
}
inline void deleteNode(void* node) { std::free(node); }
#else
template <class Node, class Value>
Node* newNode(const Value& value) {
    if constexpr (std::is_default_constructible_v<Node>) {
        return new Node();
    } else {
        return new Node(value);
    }
}
template <class Node>
void deleteNode(Node* node) {
    for (const auto link : BoundNode<Node>::links) node->*link = nullptr;
    delete node;
}
#endif

template <class Value>
const Value* presentIn(const Value& value) {
    return &value;
}
template <class Value>
const Value* presentIn(const std::optional<Value>& value) {
    return value ? &*value : nullptr;
}

inline bool isFreed(const void* node) {
    return __asan_address_is_poisoned != nullptr && __asan_address_is_poisoned(node) != 0;
}

/// Adds the nodes that can be reached from `root`, and have not been freed.
template <class Node>
void gatherNodes(const Node* root, std::set<const Node*>& found) {
    for (std::vector<const Node*> next = {root}; !next.empty();) {
        const Node* node = next.back();
        next.pop_back();
        if (node == nullptr || isFreed(node) || !found.insert(node).second) continue;
        for (const auto link : BoundNode<Node>::links) next.push_back(node->*link);
    }
}

template <class Node>
typename BoundNode<Node>::Values valuesOf(const Node* root) {
    using Layout = BoundNode<Node>;
    typename Layout::Values values;
    std::set<const Node*> seen;
    std::vector<const Node*> order = {root};
    for (std::size_t at = 0; at < order.size(); ++at) {
        if (order[at] == nullptr) continue;
        if (!seen.insert(order[at]).second)
            throw std::logic_error("the nodes that it left form a cycle, or share a node");
        values.resize(at);
        values.emplace_back(order[at]->*Layout::payload);
        for (const auto link : Layout::links) order.push_back(order[at]->*link);
    }
    return values;
}

}  // namespace detail

/// New nodes that hold these values.
template <class Node>
Node* newNodesOf(const typename detail::BoundNode<Node>::Values& values) {
    using Layout = detail::BoundNode<Node>;
    Node* root = nullptr;
    std::vector<Node**> places = {&root};
    for (std::size_t at = 0; at < values.size() && at < places.size(); ++at) {
        const auto* value = detail::presentIn(values[at]);
        if (value == nullptr) continue;
        Node* node = *places[at] = detail::newNode<Node>(*value);
        node->*Layout::payload = *value;
        for (const auto link : Layout::links) places.push_back(&(node->*link = nullptr));
    }
    return root;
}

namespace detail {
template <class T>
struct Unconst {
    using Type = T;
};
template <class Key, class Value>
struct Unconst<std::pair<const Key, Value>> {
    using Type = std::pair<Key, Value>;
};
template <class Range>
using ElementIn = typename Unconst<Plain<decltype(*std::declval<Range&>().begin())>>::Type;
}  // namespace detail

/// What a range-based `for` visits.
template <class Range, class Element = detail::ElementIn<Range>>
std::vector<Element> elementsVisitedIn(Range& range) {
    std::vector<Element> elements;
    for (auto&& element : range) elements.push_back(element);
    return elements;
}

}  // namespace assay
