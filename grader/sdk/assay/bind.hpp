#pragma once

/// ASSAY_BIND(f) makes the student's function `f` callable from checks as `student::f`. So does
/// ASSAY_BIND(space::f).
/// ASSAY_BIND_AS(f, "Thing({}).run()") also says how a call is shown; {} stands for the arguments.
/// ASSAY_BIND_OVERLOAD(f, (int n)) binds that one overload of `f`, whatever it returns.
/// ASSAY_BIND_CLASS(Stack, push, pop) makes `student::Stack`, with those members and all of its
/// constructors and operators. It comes before the functions that take or return one.
/// ASSAY_BIND_LIST(Node, value, next) and ASSAY_BIND_TREE(Node, value, left, right) let a vector
/// stand for a `Node*`.
/// ASSAY_BIND_PROGRAM(name) makes `student::name` run the student's `main`; see assay/program.hpp.
///
/// A binding file is compiled twice: into the checker, where these make proxies, and into the
/// runner, where they make the entry points that the proxies reach. A program built for
/// debugging needs neither.
///
/// ASSAY_BIND_MISSING(f) is for the runner alone. It takes the place of a bind that does not
/// compile against a student's header, so that only the calls of `f` fail.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists
#define ASSAY_BIND(function) ASSAY_BIND_AS(function, #function "({})")
#define ASSAY_BIND_AS(function, spelling) \
    ASSAY_EXPAND_(ASSAY_BIND_POINTER_, ASSAY_LAST_NAME_(function), function, &::function, spelling)
#define ASSAY_BIND_OVERLOAD(function, parameters)                                                \
    ASSAY_EXPAND_(                                                                               \
        ASSAY_BIND_POINTER_, ASSAY_LAST_NAME_(function), function,                               \
        (::assay::detail::Overload<void parameters>::of(                                         \
            [](auto&&... assayValues) -> decltype(::function(static_cast<decltype(assayValues)>( \
                                          assayValues)...)) { throw; },                          \
            &::function)),                                                                       \
        #function "({})")
#define ASSAY_BIND_CLASS(Class, ...) \
    ASSAY_EXPAND_(ASSAY_BIND_CLASS_, ASSAY_LAST_NAME_(Class), Class, __VA_ARGS__)
#define ASSAY_BIND_LIST(Node, value, next) ASSAY_BIND_NODE_(Node, value, &::Node::next)
#define ASSAY_BIND_TREE(Node, value, left, right) \
    ASSAY_BIND_NODE_(Node, value, &::Node::left, &::Node::right)
#define ASSAY_BIND_NODE_(Node, value, ...)  \
    template <>                             \
    struct assay::detail::BoundNode<::Node> \
        : NodeLayout<::Node, decltype(::Node::value), &::Node::value, __VA_ARGS__> {}

// No macro can take `space::f` apart. For one on line 7, the engine defines ASSAY_IN_7_space as
// `~, f,`, which moves `f` to the place where the name as typed would be.
#define ASSAY_LAST_NAME_(name) ASSAY_LAST_NAME_ON_(__LINE__, name)
#define ASSAY_LAST_NAME_ON_(line, name) ASSAY_LAST_NAME_PASTED_(line, name)
#define ASSAY_LAST_NAME_PASTED_(line, name) ASSAY_SECOND_OF_(ASSAY_IN_##line##_##name, name, ~)
#define ASSAY_SECOND_OF_(...) ASSAY_SECOND_(__VA_ARGS__)
#define ASSAY_SECOND_(first, second, ...) second
#define ASSAY_EXPAND_(macro, ...) macro(__VA_ARGS__)

#if defined(ASSAY_DEBUG)
#include <iostream>
#include <sstream>

#include "assay/structures.hpp"
#define ASSAY_BIND_POINTER_(name, function, pointer, spelling) static_assert(true)
#define ASSAY_BIND_CLASS_(...) static_assert(true)
#define ASSAY_BIND_MISSING(name) static_assert(true)
#elif defined(ASSAY_RUNNER)
#include "assay/entry.hpp"
#define ASSAY_BIND_POINTER_(name, function, pointer, spelling)                          \
    extern "C" void assay_bound_##name(const char* assayBytes, std::size_t assaySize) { \
        ::assay::runner::serve(pointer, {assayBytes, assaySize});                       \
    }                                                                                   \
    static_assert(true)
#define ASSAY_BIND_CLASS_(shortName, Class, ...) \
    template <>                                  \
    struct assay::detail::BoundClass<::Class> : std::true_type {}
#define ASSAY_BIND_MISSING(name)                                                          \
    extern "C" void assay_bound_##name(const char*, std::size_t) { ::assayLacks(#name); } \
    static_assert(true)
#else
#include "assay/object.hpp"
#define ASSAY_BIND_POINTER_(name, function, pointer, spelling)                           \
    namespace student {                                                                  \
    inline constexpr ::assay::Proxy<decltype(pointer)> name{#name, spelling, #function}; \
    }                                                                                    \
    static_assert(true)
#endif

#if defined(ASSAY_DEBUG) || defined(ASSAY_RUNNER)
#define ASSAY_BIND_PROGRAM(name) static_assert(true)
#else
#include "assay/program.hpp"
#define ASSAY_BIND_PROGRAM(name)                         \
    namespace student {                                  \
    inline constexpr ::assay::program_run::Program name; \
    }                                                    \
    static_assert(true)
#endif
// NOLINTEND(bugprone-macro-parentheses)
