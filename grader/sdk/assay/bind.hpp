#pragma once

/// ASSAY_BIND(f) makes the student's function `f` callable from checks as `student::f`.
/// ASSAY_BIND_AS(f, "Thing({}).run()") also says how a call is shown; {} stands for the arguments.
///
/// A binding file is compiled twice: into the checker, where these make proxies, and into the
/// runner, where they make the entry points that the proxies reach. A program built for
/// debugging needs neither.
#define ASSAY_BIND(function) ASSAY_BIND_AS(function, #function "({})")

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#if defined(ASSAY_DEBUG)
#define ASSAY_BIND_AS(function, spelling) static_assert(true)
#elif defined(ASSAY_RUNNER)
#include "assay/entry.hpp"
#define ASSAY_BIND_AS(function, spelling)                                             \
    extern "C" void assay_bound_##function(const char* arguments, std::size_t size) { \
        ::assay::runner::serve(&(function), {arguments, size});                       \
    }                                                                                 \
    static_assert(true)
#else
#include "assay/proxy.hpp"
#define ASSAY_BIND_AS(function, spelling)                                                 \
    namespace student {                                                                   \
    inline constexpr ::assay::Proxy<decltype(&::function)> function{#function, spelling}; \
    }                                                                                     \
    static_assert(true)
#endif
// NOLINTEND(bugprone-macro-parentheses)
