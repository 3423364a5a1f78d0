#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
// This one needs both of the above.
#include <rapidcheck/gtest.h>

#include <functional>
#include <vector>

namespace assay {
namespace detail {

/// Runs a case, and tells the student's failures from the check's own.
void runCase(const std::function<void()>& body);
/// Whether a property's body can take what one case returned into the next.
enum class Cases { MayShareResults, Apart };
/// Runs `cases` cases from the rubric's seed (0: the rubric's number), and shrinks a failure.
void checkProperty(const rc::detail::Property& property, int cases, Cases relation);

/// `body` returns what RapidCheck allows: nothing, a bool or a message.
template <class Body, class... Parameters>
void checkBody(const Body& body, rc::detail::TypeList<Parameters...> /*parameters*/) {
    const auto guarded = [body](const std::decay_t<Parameters>&... arguments) {
        std::tuple<std::decay_t<Parameters>...> copies(arguments...);
        const auto invoke = [&](std::decay_t<Parameters>&... values) {
            using Result = decltype(body(static_cast<Parameters&&>(values)...));
            return rc::detail::CaseResultHelper<Result>::resultOf(
                body, static_cast<Parameters&&>(values)...);
        };
        runCase([&] {
            const rc::detail::CaseResult result = std::apply(invoke, copies);
            if (result.type != rc::detail::CaseResult::Type::Success) throw result;
        });
    };
    // A plain function has captured nothing.
    checkProperty(rc::detail::toProperty(guarded), 0,
                  std::is_pointer_v<Body> ? Cases::Apart : Cases::MayShareResults);
}

template <class Body>
void checkFunction(const Body& body) {
    checkBody(body, rc::detail::ArgTypes<Body>());
}

rc::Random nextRandom();

}  // namespace detail

/// Inside a TEST: one value from a generator, the same for every student.
template <class T>
T sample(const rc::Gen<T>& generator) {
    return generator(detail::nextRandom(), rc::kNominalSize).value();
}

/// Inside a TEST: runs `body` as a property for a few cases, for inputs too large to try by the
/// hundred. `body` draws values with `*generator`, and a failure is shrunk.
void forCases(int cases, const std::function<void()>& body);

}  // namespace assay

// RapidCheck's own ways to run a property take a new seed each time, and shrink without limit.
namespace rc {

// The constraint makes these the better match.
template <class Testable>
requires true bool check(Testable&& testable) {
    assay::detail::checkFunction(std::decay_t<Testable>(testable));
    return true;
}

template <class Testable>
requires true bool check(const std::string& /*description*/, Testable&& testable) {
    return check(std::forward<Testable>(testable));
}

namespace detail {

template <class Testable>
requires true void checkGTest(Testable&& testable) { check(std::forward<Testable>(testable)); }

}  // namespace detail
}  // namespace rc

#undef RC_GTEST_PROP
#define RC_GTEST_PROP(Suite, Name, Parameters)                                         \
    static void assayProperty##Suite##Name Parameters;                                 \
    TEST(Suite, Name) { ::assay::detail::checkFunction(&assayProperty##Suite##Name); } \
    static void assayProperty##Suite##Name Parameters
