#pragma once

/// ASSAY_BIND(f) makes the student's function `f` callable from checks as `student::f`.
/// ASSAY_BIND_AS(f, "Thing({}).run()") also says how a call is shown; {} stands for the arguments.
/// ASSAY_BIND_OVERLOAD(f, (int n)) binds that one overload of `f`, whatever it returns.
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
#define ASSAY_BIND_AS(function, spelling) ASSAY_BIND_POINTER_(function, &::function, spelling)
#define ASSAY_BIND_OVERLOAD(function, parameters)                                                \
    ASSAY_BIND_POINTER_(                                                                         \
        function,                                                                                \
        (::assay::detail::Overload<void parameters>::of(                                         \
            [](auto&&... assayValues) -> decltype(::function(static_cast<decltype(assayValues)>( \
                                          assayValues)...)) { throw; },                          \
            &::function)),                                                                       \
        #function "({})")

#if defined(ASSAY_DEBUG)
#define ASSAY_BIND_POINTER_(function, pointer, spelling) static_assert(true)
#define ASSAY_BIND_MISSING(function) static_assert(true)
#elif defined(ASSAY_RUNNER)
#include "assay/entry.hpp"
#define ASSAY_BIND_POINTER_(function, pointer, spelling)                                    \
    extern "C" void assay_bound_##function(const char* assayBytes, std::size_t assaySize) { \
        ::assay::runner::serve(pointer, {assayBytes, assaySize});                           \
    }                                                                                       \
    static_assert(true)
#define ASSAY_BIND_MISSING(function)                                                              \
    extern "C" void assay_bound_##function(const char*, std::size_t) { ::assayLacks(#function); } \
    static_assert(true)
#else
#include "assay/proxy.hpp"
#define ASSAY_BIND_POINTER_(function, pointer, spelling)                              \
    namespace student {                                                               \
    inline constexpr ::assay::Proxy<decltype(pointer)> function{#function, spelling}; \
    }                                                                                 \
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
