#pragma once

/// GoogleTest's and RapidCheck's assertions, adapted to code that runs in another process.

#include <functional>
#include <typeinfo>

#include "assay/property.hpp"
#include "assay/show.hpp"

namespace assay::detail {

/// Tells which calls have been judged, so that a later failure is not put down to them.
void notePassed();

struct AssertionScope {
    ~AssertionScope() { notePassed(); }
};

/// Ends the check as an error that names the alternative.
[[noreturn]] std::ostream& refuse(const char* what, const char* instead);
/// Fails the check with the result's message, unless it holds.
void require(const testing::AssertionResult& result);

std::string nameOfType(const std::type_info& type);
testing::AssertionResult throwsNamed(const std::string& type, const std::function<void()>& calls);
testing::AssertionResult throwsAnything(const std::function<void()>& calls);

template <class Exception>
testing::AssertionResult throwsType(const std::function<void()>& calls) {
    try {
        return throwsNamed(nameOfType(typeid(Exception)), calls);
    } catch (const std::remove_cvref_t<Exception>&) {
        return testing::AssertionSuccess();  // The check's own code threw it.
    }
}

/// A student's call that throws has already failed the check, with the place where it did.
inline testing::AssertionResult throwsNothing(const std::function<void()>& calls) {
    calls();
    return testing::AssertionSuccess();
}

/// GoogleTest prints only 32 elements and 6 digits, so two values could read alike.
template <class T>
std::string showInFull(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || shapes::Text<T>) {
        return show(value);
    } else if constexpr (shapes::Container<T> || shapes::Tuple<T>) {
        return showEach(value, Order::Sorted, [](const auto& part) { return showInFull(part); });
    } else {
        return testing::PrintToString(value);
    }
}

template <class T>
concept ShownInFull = shapes::Container<T> || shapes::Tuple<T> || std::is_floating_point_v<T>;

}  // namespace assay::detail

namespace testing::internal {

template <assay::detail::ShownInFull T, class Other>
class FormatForComparison<T, Other> {
public:
    static std::string Format(const T& value) { return assay::detail::showInFull(value); }
};

inline void assayRefuseCapture() {
    assay::detail::refuse("capturing output", "use assay::printed() after the call");
}

}  // namespace testing::internal

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are statements and types
#define CaptureStdout assayRefuseCapture
#define CaptureStderr assayRefuseCapture

// Every assertion of GoogleTest's starts with this.
#undef GTEST_AMBIGUOUS_ELSE_BLOCKER_
#define GTEST_AMBIGUOUS_ELSE_BLOCKER_                            \
    switch (const ::assay::detail::AssertionScope assayScope; 0) \
    case 0:                                                      \
    default:

#undef EXPECT_THROW
#undef ASSERT_THROW
#undef EXPECT_ANY_THROW
#undef ASSERT_ANY_THROW
#undef EXPECT_NO_THROW
#undef ASSERT_NO_THROW
#define ASSAY_ABOUT_THROWING_(judge, statement, failure) \
    GTEST_ASSERT_(::assay::detail::judge([&] { statement; }), failure)
#define EXPECT_THROW(statement, Type) \
    ASSAY_ABOUT_THROWING_(throwsType<Type>, statement, GTEST_NONFATAL_FAILURE_)
#define ASSERT_THROW(statement, Type) \
    ASSAY_ABOUT_THROWING_(throwsType<Type>, statement, GTEST_FATAL_FAILURE_)
#define EXPECT_ANY_THROW(statement) \
    ASSAY_ABOUT_THROWING_(throwsAnything, statement, GTEST_NONFATAL_FAILURE_)
#define ASSERT_ANY_THROW(statement) \
    ASSAY_ABOUT_THROWING_(throwsAnything, statement, GTEST_FATAL_FAILURE_)
#define EXPECT_NO_THROW(statement) \
    ASSAY_ABOUT_THROWING_(throwsNothing, statement, GTEST_NONFATAL_FAILURE_)
#define ASSERT_NO_THROW(statement) \
    ASSAY_ABOUT_THROWING_(throwsNothing, statement, GTEST_FATAL_FAILURE_)

// All the kinds of death test come down to these.
#undef EXPECT_EXIT
#undef ASSERT_EXIT
#define EXPECT_EXIT(statement, predicate, matcher) \
    ::assay::detail::refuse("a death test", "have the function throw, and use EXPECT_THROW")
#define ASSERT_EXIT EXPECT_EXIT

#undef RC_ASSERT
#undef RC_ASSERT_THROWS
#undef RC_ASSERT_THROWS_AS
#define RC_ASSERT(expression)                                                  \
    (RC_INTERNAL_CONDITIONAL_RESULT(Failure, expression, true, "RC_ASSERT", ), \
     ::assay::detail::notePassed())
#define RC_ASSERT_THROWS(expression) \
    ::assay::detail::require(::assay::detail::throwsAnything([&] { expression; }))
#define RC_ASSERT_THROWS_AS(expression, Type) \
    ::assay::detail::require(::assay::detail::throwsType<Type>([&] { expression; }))
// NOLINTEND(bugprone-macro-parentheses)
