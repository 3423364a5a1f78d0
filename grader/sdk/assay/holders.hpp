#pragma once

#include <algorithm>
#include <memory>
#include <sstream>

#include "assay/structures.hpp"

/// In the runner, a holder turns the value that travelled into the argument that a function takes,
/// and `readBack` turns it into a value again.
namespace assay::runner {

using detail::Passing;

inline std::array<void*, detail::mostObjects> objects;

template <class Parameter, Passing = detail::passingOf<Parameter>()>
class Holder {
public:
    using Value = detail::Carried<Parameter>;
    using Passed = std::conditional_t<std::is_lvalue_reference_v<Parameter>, Value&, Value&&>;

    explicit Holder(Value& value) : value_(value) {}
    Passed argument() { return static_cast<Passed>(value_); }
    const Value& readBack() const { return value_; }

private:
    Value& value_;
};

template <class Parameter>
class Holder<Parameter, Passing::Object> {
public:
    using Class = detail::Pointee<Parameter>;

    explicit Holder(detail::Handle handle)
        : object_(static_cast<Class*>(objects.at(handle.number))) {}
    decltype(auto) argument() {
        if constexpr (std::is_pointer_v<detail::Plain<Parameter>>) {
            return object_;
        } else {
            return static_cast<
                std::conditional_t<std::is_rvalue_reference_v<Parameter>, Class&&, Class&>>(
                *object_);
        }
    }

private:
    Class* object_;
};

// NOLINTBEGIN(*-avoid-c-arrays): of the exact size, so that an overrun meets the sanitizer's guard
template <class Parameter>
class Holder<Parameter, Passing::Array> {
public:
    using Element = detail::Pointee<Parameter>;

    explicit Holder(const std::vector<Element>& values)
        : size_(values.size()), elements_(new Element[size_]) {
        std::copy(values.begin(), values.end(), elements_.get());
    }
    Element* argument() { return elements_.get(); }
    std::vector<Element> readBack() const { return {elements_.get(), elements_.get() + size_}; }

private:
    std::size_t size_;
    std::unique_ptr<Element[]> elements_;
};

template <class Parameter>
class Holder<Parameter, Passing::Text> {
public:
    explicit Holder(const std::string& text) : size_(text.size() + 1), letters_(new char[size_]) {
        std::copy_n(text.c_str(), size_, letters_.get());
    }
    char* argument() { return letters_.get(); }
    std::string readBack() const {
        return {letters_.get(), std::find(letters_.get(), letters_.get() + size_, '\0')};
    }

private:
    std::size_t size_;
    std::unique_ptr<char[]> letters_;
};
// NOLINTEND(*-avoid-c-arrays)

template <class Parameter>
class Holder<Parameter, Passing::InputStream> {
public:
    explicit Holder(const std::string& text) : stream_(text) {}
    std::istream& argument() { return stream_; }

private:
    std::istringstream stream_;
};

template <class Parameter>
class Holder<Parameter, Passing::OutputStream> {
public:
    explicit Holder(const std::string& /*nothing*/) {}
    std::ostream& argument() { return stream_; }
    std::string readBack() const { return stream_.str(); }

private:
    std::ostringstream stream_;
};

/// Frees, once the last of a call's holders has gone, the nodes that the caller can still reach.
/// Those that the function lost are then its leak.
template <class Node>
class NodeOwner {
public:
    explicit NodeOwner(const Node* root) : root(const_cast<Node*>(root)) { ++owners; }
    NodeOwner(const NodeOwner&) = delete;
    NodeOwner& operator=(const NodeOwner&) = delete;
    ~NodeOwner() {
        detail::gatherNodes<Node>(root, reachable);
        if (--owners > 0) return;
        for (const Node* node : reachable) detail::deleteNode(const_cast<Node*>(node));
        reachable.clear();
    }

    Node* root;

private:
    static inline int owners = 0;
    static inline std::set<const Node*> reachable;
};

template <class Parameter>
class Holder<Parameter, Passing::Nodes> {
public:
    using Node = detail::Pointee<detail::Pointee<Parameter>>;
    static constexpr bool takesAddress = std::is_pointer_v<detail::Pointee<Parameter>>;

    explicit Holder(const detail::Carried<Parameter>& values) : nodes_(newNodesOf<Node>(values)) {}
    decltype(auto) argument() {
        if constexpr (takesAddress) {
            return &nodes_.root;
        } else {
            return (nodes_.root);
        }
    }
    detail::Carried<Parameter> readBack() const {
        // A function that cannot change its caller's pointer may still free what that points to.
        const bool isGone =
            !takesAddress && !detail::isVariable<Parameter> && detail::isFreed(nodes_.root);
        return detail::valuesOf<Node>(isGone ? nullptr : nodes_.root);
    }

private:
    NodeOwner<Node> nodes_;
};

}  // namespace assay::runner
