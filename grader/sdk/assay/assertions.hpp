#pragma once

/// GoogleTest's and RapidCheck's assertions, adapted to code that runs in another process.

#include <exception>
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

std::string nameOfType(const std::type_info& type);

/// What a statement threw: in a student's call, or in the check's own code.
class Thrown {
public:
    Thrown();
    /// To be called in a handler. Any failure of the case but a student's exception passes through.
    void note();

    bool isNothing();
    bool isAnything();
    bool isNamed(const std::string& type);
    template <class Exception>
    bool is() {
        try {
            if (own_) std::rethrow_exception(own_);
        } catch (const std::remove_cvref_t<Exception>&) {
            return true;
        } catch (...) {
            // Another type.
        }
        return isNamed(nameOfType(typeid(Exception)));
    }

    /// Why the last call of `is`, `isNamed`, `isAnything` or `isNothing` gave false.
    const char* message() const { return message_.c_str(); }

private:
    bool byStudent_ = false;
    std::exception_ptr own_;
    std::string type_;
    std::string message_;
};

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
// No lambda, as the statement may return or continue. The label lets a message follow with <<.
#define ASSAY_THROWN_(statement, verdict, failure)                                   \
    GTEST_AMBIGUOUS_ELSE_BLOCKER_                                                    \
    if (::assay::detail::Thrown assayThrown; ::testing::internal::AlwaysTrue()) {    \
        try {                                                                        \
            statement;                                                               \
        } catch (...) {                                                              \
            assayThrown.note();                                                      \
        }                                                                            \
        if (!assayThrown.verdict()) goto GTEST_CONCAT_TOKEN_(assayFailed, __LINE__); \
    } else                                                                           \
        GTEST_CONCAT_TOKEN_(assayFailed, __LINE__) : failure(assayThrown.message())
#define EXPECT_THROW(statement, Type) ASSAY_THROWN_(statement, is<Type>, GTEST_NONFATAL_FAILURE_)
#define ASSERT_THROW(statement, Type) ASSAY_THROWN_(statement, is<Type>, GTEST_FATAL_FAILURE_)
#define EXPECT_ANY_THROW(statement) ASSAY_THROWN_(statement, isAnything, GTEST_NONFATAL_FAILURE_)
#define ASSERT_ANY_THROW(statement) ASSAY_THROWN_(statement, isAnything, GTEST_FATAL_FAILURE_)
#define EXPECT_NO_THROW(statement) ASSAY_THROWN_(statement, isNothing, GTEST_NONFATAL_FAILURE_)
#define ASSERT_NO_THROW(statement) ASSAY_THROWN_(statement, isNothing, GTEST_FATAL_FAILURE_)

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
#define RC_ASSERT_THROWS(expression) ASSAY_THROWN_(expression, isAnything, ::assay::fail)
#define RC_ASSERT_THROWS_AS(expression, Type) ASSAY_THROWN_(expression, is<Type>, ::assay::fail)
// NOLINTEND(bugprone-macro-parentheses)
