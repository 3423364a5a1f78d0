#pragma once

/// GoogleTest's macros put the code that registers a test and words a failure into every use. Where
/// students own a header, a suite is compiled for each of them, and sanitizing that code took half
/// of the time. These versions call the driver for it. Statements and comparisons stay where they
/// are.

#include <gtest/gtest.h>

namespace assay_suite {

struct TestDefinition {
    const char* suite;
    const char* name;
    const char* file;
    int line;
};
using Hook = void (*)();
testing::TestInfo* registerTest(const TestDefinition& test, testing::internal::TypeId fixture,
                                Hook setUpSuite, Hook tearDownSuite,
                                testing::Test* (*make)()) noexcept;

template <class Fixture>
testing::TestInfo* registerTestOf(const TestDefinition& test, testing::internal::TypeId fixture,
                                  testing::Test* (*make)()) noexcept {
    using Hooks = testing::internal::SuiteApiResolver<Fixture>;
    return registerTest(test, fixture, Hooks::GetSetUpCaseOrSuite(test.file, test.line),
                        Hooks::GetTearDownCaseOrSuite(test.file, test.line), make);
}

/// Given to `reportAt`, it stands for the words that were last kept.
constexpr const char* lastWords = nullptr;
/// Keeps the words of a result that does not hold.
bool holds(const testing::AssertionResult& result) noexcept;

/// A result whose words are kept already, so that a test has no object to guard and destroy.
enum class Outcome { Fails, Holds };
bool holds(Outcome outcome) noexcept;
Outcome outcomeOf(const testing::AssertionResult& result) noexcept;

template <
    class Left, class Right,
    std::enable_if_t<!std::is_integral<Left>::value || !std::is_pointer<Right>::value, bool> = true>
Outcome compareEqual(const char* leftText, const char* rightText, const Left& left,
                     const Right& right) {
    return outcomeOf(testing::internal::EqHelper::Compare(leftText, rightText, left, right));
}

/// For a NULL or a 0 on the left of a pointer.
template <class Pointee>
Outcome compareEqual(const char* leftText, const char* rightText, std::nullptr_t left,
                     Pointee* right) {
    return outcomeOf(testing::internal::EqHelper::Compare(leftText, rightText, left, right));
}

/// What follows `<<` is added to a new message. An assertion within that gets one of its own.
testing::Message& newMessage() noexcept;

struct Report {
    // NOLINTNEXTLINE(misc-unconventional-assign-operator): it binds less tightly than <<
    void operator=(const testing::Message& message) const;
};
const Report& reportAt(testing::TestPartResult::Type type, const char* file, int line,
                       const char* words) noexcept;

/// Each keeps the words of a failure. The second is for use in a `catch`.
void noteNothingThrown(const char* wanted) noexcept;
void noteThrown(const char* wanted) noexcept;

}  // namespace assay_suite

// For functions that only pass a call on.
#define ASSAY_UNCHECKED_ \
    __attribute__((no_sanitize("address", "undefined"), no_instrument_function))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, statements and macros
#undef GTEST_TEST_
#define GTEST_TEST_(suite, name, Fixture, fixtureId)                                             \
    class GTEST_TEST_CLASS_NAME_(suite, name) : public Fixture {                                 \
        ASSAY_UNCHECKED_ GTEST_TEST_CLASS_NAME_(suite, name)() = default;                        \
        ASSAY_UNCHECKED_ ~GTEST_TEST_CLASS_NAME_(suite, name)() override = default;              \
        ASSAY_UNCHECKED_ static ::testing::Test* assayMake() {                                   \
            return new GTEST_TEST_CLASS_NAME_(suite, name);                                      \
        }                                                                                        \
        static const ::assay_suite::TestDefinition assayDefinition;                              \
        static ::testing::TestInfo* const test_info_;                                            \
        __attribute__((no_instrument_function)) void TestBody() override;                        \
    };                                                                                           \
    const ::assay_suite::TestDefinition GTEST_TEST_CLASS_NAME_(suite, name)::assayDefinition = { \
        #suite, #name, __FILE__, __LINE__};                                                      \
    ::testing::TestInfo* const GTEST_TEST_CLASS_NAME_(suite, name)::test_info_ =                 \
        ::assay_suite::registerTestOf<Fixture>(assayDefinition, fixtureId, assayMake);           \
    void GTEST_TEST_CLASS_NAME_(suite, name)::TestBody()

#undef GTEST_MESSAGE_AT_
#define GTEST_MESSAGE_AT_(file, line, words, type) \
    ::assay_suite::reportAt(type, file, line, words) = ::assay_suite::newMessage()

#undef GTEST_ASSERT_
#define GTEST_ASSERT_(expression, fail)   \
    GTEST_AMBIGUOUS_ELSE_BLOCKER_         \
    if (::assay_suite::holds(expression)) \
        ;                                 \
    else                                  \
        fail(::assay_suite::lastWords)

#undef EXPECT_EQ
#define EXPECT_EQ(left, right) EXPECT_PRED_FORMAT2(::assay_suite::compareEqual, left, right)
#undef GTEST_ASSERT_EQ
#define GTEST_ASSERT_EQ(left, right) ASSERT_PRED_FORMAT2(::assay_suite::compareEqual, left, right)

#undef GTEST_TEST_THROW_
#define GTEST_TEST_THROW_(statement, Exception, fail)             \
    GTEST_AMBIGUOUS_ELSE_BLOCKER_                                 \
    if (true) {                                                   \
        try {                                                     \
            statement;                                            \
            ::assay_suite::noteNothingThrown(#Exception);         \
            goto GTEST_CONCAT_TOKEN_(assayDidNotThrow, __LINE__); \
        } catch (Exception const&) {                              \
        } catch (...) {                                           \
            ::assay_suite::noteThrown(#Exception);                \
            goto GTEST_CONCAT_TOKEN_(assayDidNotThrow, __LINE__); \
        }                                                         \
    } else                                                        \
        GTEST_CONCAT_TOKEN_(assayDidNotThrow, __LINE__) : fail(::assay_suite::lastWords)
// NOLINTEND(bugprone-macro-parentheses)

#define ASSAY_FOR_PRINTED_TYPES_(DO) \
    DO(bool);                        \
    DO(char);                        \
    DO(int);                         \
    DO(unsigned);                    \
    DO(long);                        \
    DO(unsigned long);               \
    DO(long long);                   \
    DO(float);                       \
    DO(double);                      \
    DO(std::string)
// What only words a failure, or looks for a plain test's hooks, is compiled once, in the driver.
#define ASSAY_WORDING_(Type)                                                               \
    ASSAY_EXTERN_ template std::string testing::PrintToString(const Type&);                \
    ASSAY_EXTERN_ template testing::AssertionResult testing::internal::CmpHelperEQFailure( \
        const char*, const char*, const Type&, const Type&)
#define ASSAY_PREBUILT_()                                                                 \
    ASSAY_FOR_PRINTED_TYPES_(ASSAY_WORDING_);                                             \
    ASSAY_EXTERN_ template testing::TestInfo* assay_suite::registerTestOf<testing::Test>( \
        const assay_suite::TestDefinition&, testing::internal::TypeId,                    \
        testing::Test* (*)()) noexcept
#define ASSAY_EXTERN_ extern
ASSAY_PREBUILT_();
