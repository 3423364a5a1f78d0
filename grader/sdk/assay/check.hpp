#pragma once

/// Everything that a check needs. A check is a TEST or an RC_GTEST_PROP; it ends at its first
/// failure, and the call of the student's code that led to it is the counterexample.

#include <functional>
#include <string>

#include "assay/assertions.hpp"
#include "assay/bind.hpp"
#include "assay/compare.hpp"
#include "assay/cost.hpp"
#include "assay/picture.hpp"
#include "assay/program.hpp"
#include "assay/program_input.hpp"
#include "assay/property.hpp"
#include "assay/reference.hpp"
#include "assay/working_folder.hpp"

namespace assay {
namespace detail {
template <class T>
void requireSame(const T& actual, const T& expected, Tolerance tolerance, Actual kind) {
    failUnlessSame(actual, expected, tolerance, kind);
    notePassed();
}

/// Whether every student call returned. One that did not is forgiven.
bool returns(const std::function<void()>& calls);
}  // namespace detail

/// Fails the check with a sentence for the student.
[[noreturn]] void fail(const std::string& message);

inline void expect(bool condition, const std::string& message) {
    if (!condition) fail(message);
    detail::notePassed();
}

/// Fails with "expected ..., got ..." unless the values are the same.
template <class T>
void expectEqual(const T& actual, const std::type_identity_t<T>& expected,
                 Tolerance tolerance = usualTolerance) {
    detail::requireSame<T>(actual, expected, tolerance, detail::Actual::Variable);
}

template <class T>
void expectEqual(const T&& actual, const std::type_identity_t<T>& expected,
                 Tolerance tolerance = usualTolerance) {
    detail::requireSame<T>(actual, expected, tolerance, detail::Actual::Temporary);
}

template <class T>
void expectEqual(detail::Element<T>&& actual, const std::type_identity_t<T>& expected,
                 Tolerance tolerance = usualTolerance) {
    detail::requireSame<T>(actual, expected, tolerance, detail::Actual::Temporary);
}

/// Fails unless a student call in `calls` throws this type, such as "std::out_of_range", or one
/// derived from it.
void expectThrows(const std::string& type, const std::function<void()>& calls);

/// Fails if the last call left heap memory allocated, or the last objects did, now that they are
/// gone.
void expectNoLeak();

/// What the last call wrote to standard output, up to 64 KiB.
std::string printed();

/// Sets the picture for this case's failure, if there is one. `draw` runs after the check has
/// ended, so it must capture by value. A picture with no rows is left out.
void illustrate(std::function<Picture()> draw);

/// Shows this text in place of the call, where an adapter's arguments stand for a program.
void showCallAs(std::string text);

/// Every call starts from a freshly loaded program, except while one of these exists: then each
/// sees the state that the one before left.
class OneProgram {
public:
    OneProgram();
    OneProgram(const OneProgram&) = delete;
    OneProgram& operator=(const OneProgram&) = delete;
    ~OneProgram();
};

/// Fails if the answer for `second` depends on whether `first` was asked before. Code that cannot
/// answer them even one at a time is left to other checks.
template <class Function, class Input>
void expectSameWhenCalledAgain(const Function& function, const Input& first, const Input& second) {
    std::optional<decltype(function(second))> alone;
    const bool answered = detail::returns([&] {
        function(first);
        alone = function(second);
    });
    if (!answered) return;
    const OneProgram program;
    function(first);
    expectEqual(function(second), *alone);
}

}  // namespace assay
