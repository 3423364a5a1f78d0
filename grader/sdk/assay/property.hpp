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
/// Runs `cases` cases from the rubric's seed (0: the rubric's number), and shrinks a failure.
void checkProperty(const rc::detail::Property& property, int cases);

template <class Result, class... Parameters>
void checkFunction(Result (*body)(Parameters...)) {
    const auto guarded = [body](const std::decay_t<Parameters>&... arguments) {
        std::tuple<std::decay_t<Parameters>...> copies(arguments...);
        runCase([&] { std::apply(body, copies); });
    };
    checkProperty(rc::detail::toProperty(guarded), 0);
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

// RapidCheck's own macro takes its seed from the environment and shrinks without limit.
#undef RC_GTEST_PROP
#define RC_GTEST_PROP(Suite, Name, Parameters)                                         \
    static void assayProperty##Suite##Name Parameters;                                 \
    TEST(Suite, Name) { ::assay::detail::checkFunction(&assayProperty##Suite##Name); } \
    static void assayProperty##Suite##Name Parameters
#undef RC_GTEST_FIXTURE_PROP
