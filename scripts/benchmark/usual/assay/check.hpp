#pragma once

// Assay's check-writing API on plain GoogleTest and RapidCheck, for the benchmark's comparison.

#include <gtest/gtest.h>
#include <rapidcheck.h>
// This one needs both of the above.
#include <rapidcheck/gtest.h>

#include "assay/bind.hpp"
#include "assay/picture.hpp"

namespace assay {

[[noreturn]] inline void fail(const std::string& message) { throw std::runtime_error(message); }

inline void expect(bool condition, const std::string& message) {
    if (!condition) fail(message);
}

template <class T>
void expectEqual(const T& actual, const std::type_identity_t<T>& expected) {
    expect(actual == expected, "wrong answer");
}

inline void illustrate(const std::function<Picture()>& /*draw*/) {}

template <class Function, class Input>
void expectSameWhenCalledAgain(const Function& function, const Input& first, const Input& second) {
    function(first);
    const auto before = function(second);
    function(first);
    expectEqual(function(second), before);
}

template <class Body>
void forCases(int cases, Body body) {
    rc::detail::TestParams parameters;
    parameters.maxSuccess = cases;
    parameters.maxDiscardRatio = 100;
    const rc::detail::TestResult result =
        rc::detail::checkTestable(body, rc::detail::TestMetadata(), parameters);
    expect(result.is<rc::detail::SuccessResult>(), "falsified");
}

template <class T>
T sample(const rc::Gen<T>& generator) {
    return generator(rc::Random(), rc::kNominalSize).value();
}

struct Cost {
    std::uint64_t madeUpSteps;  ///< such that a check of method passes and goes on to its calls
    std::uint64_t forksWhileLoading = 0;
    std::uint64_t steps() const { return madeUpSteps; }
};

struct Gain {
    int depth = 0;
    int forks = 0;
};

inline Cost measure(const std::function<void()>& calls) {
    static std::uint64_t steps = 1;
    calls();
    return {steps *= 3};
}

inline bool recursionGrows(const Cost& /*smaller*/, const Cost& /*larger*/, Gain /*gain*/) {
    return true;
}

inline void measureGrowth(int largest, const std::function<void(int)>& calls) {
    for (int size = 1; size < largest; size *= 2) calls(size);
}

}  // namespace assay
