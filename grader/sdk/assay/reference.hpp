#pragma once

#include "assay/program.hpp"
#include "assay/property.hpp"
#include "assay/sequences.hpp"

/// Checks that need no oracle of their own: the student's code must do what the reference does.
namespace assay {
namespace like_reference {

struct Options {
    /// For a class, the operations to use, or to leave out: members, operators such as "+", "for"
    /// for iteration, and "copy" for copies, assignments and moves.
    std::vector<std::string> only, without;
    bool throwing = true;  ///< if false, an input on which the reference throws is left out
    bool printed = false;  ///< whether to compare standard output too
    Tolerance tolerance = usualTolerance;
};

/// Takes the place of equality, where answers are not unique.
template <class Accepts>
struct Judge {
    Accepts accepts;
};

/// `accepts(actual, expected)` is given the student's result and the reference's.
template <class Accepts>
Judge<Accepts> judgedBy(Accepts accepts) {
    return {std::move(accepts)};
}

/// One more operation for the sequences of a class, or one in place of those with its name. The
/// objects that `callable` takes come first; then values, from `generators` or the usual ones. If
/// it takes no object and returns one, it is a way to start a sequence.
template <class Student, class Callable, class... Generators>
detail::Operation operation(const std::string& name, Callable callable,
                            const Generators&... generators) {
    return detail::operationOfLambda<Student>(name, callable, rc::detail::ArgTypes<Callable>(),
                                              generators...);
}

}  // namespace like_reference

namespace detail {

/// Compares each call that `calls` makes with the reference's.
void mirror(const like_reference::Options& options, const Judge& judge,
            const std::function<void()>& calls);
/// Runs `body` as one case of the property under way, or else as a property of its own.
void asProperty(const std::function<void()>& body);
void mirrorSequence(const like_reference::Options& options, std::vector<Operation> usual,
                    const std::vector<Operation>& own);

template <class Result, class... Parameters, bool NoExcept>
void mirrorAnyCall(const like_reference::Options& options,
                   const Proxy<Result (*)(Parameters...) noexcept(NoExcept)>& function) {
    asProperty([&] {
        auto values = *rc::gen::tuple(any_input::detail::anyFor<Parameters>()...);
        any_input::detail::fitPointers<Parameters...>(values);
        mirror(options, {}, [&] { std::apply(function, values); });
    });
}

template <class Function>
struct ResultOf {
    using Type = typename Function::Value;
};
template <>
struct ResultOf<program_run::Program> {
    using Type = program_run::Output;
};

// Assignments have functions of their own called expectLikeReference, which take an input.
template <class Function>
inline constexpr bool isCallOfStudent =
    std::conjunction_v<std::bool_constant<!StandsForObject<Function>>, std::is_invocable<Function>>;
template <class Function>
inline constexpr bool isCallOfStudent<Proxy<Function>> = true;

[[noreturn]] void failJudge(const std::string& actual, const std::string& expected);

}  // namespace detail

// These are templates so that an assignment's own function of the same name is the better match.

/// Calls `function`, which may be a lambda that makes many calls, and compares results, changed
/// arguments and exceptions. With no arguments for a function that takes some, it makes them up.
template <class Function, class... Arguments>
void expectLikeReference(const like_reference::Options& options, const Function& function,
                         Arguments... arguments) {
    if constexpr (sizeof...(Arguments) > 0 || std::is_invocable_v<Function>) {
        detail::mirror(options, {}, [&] { function(arguments...); });
    } else {
        detail::mirrorAnyCall(options, function);
    }
}

template <class Function, class... Arguments>
requires detail::isCallOfStudent<Function>
void expectLikeReference(const Function& function, Arguments... arguments) {
    expectLikeReference(like_reference::Options(), function, std::move(arguments)...);
}

template <class Accepts, class Function, class... Arguments>
void expectLikeReference(const like_reference::Judge<Accepts>& judge, const Function& function,
                         Arguments... arguments) {
    const auto judgeBytes = [&](std::string_view actual, std::string_view expected,
                                Tolerance /*tolerance*/) {
        using Value = typename detail::ResultOf<Function>::Type;
        wire::Reader one(actual), other(expected);
        const auto got = detail::decoded<Value>(one), wanted = detail::decoded<Value>(other);
        if (!judge.accepts(got, wanted)) detail::failJudge(show(got), show(wanted));
    };
    detail::mirror({}, judgeBytes, [&] { function(arguments...); });
}

/// Runs a random sequence of a class's operations, and shrinks a failing one to the shortest.
template <detail::StandsForObject Student>
void expectLikeReference(const like_reference::Options& options = {},
                         const std::vector<detail::Operation>& operations = {}) {
    detail::mirrorSequence(options, detail::Operations<Student>::all(), operations);
}

}  // namespace assay
