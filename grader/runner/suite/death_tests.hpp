#pragma once

/// GoogleTest's death tests without a child process, which student code may not start. The first
/// run to reach one executes its statement, and so ends. The next is told how, and goes on.

#include <gtest/gtest.h>

extern "C" {
bool assayKnowsDeath(int* waitStatus, const char** errors);
void assayNoteSurvival();
}

namespace assay_suite {

class Death {
public:
    Death() : isKnown_(assayKnowsDeath(&waitStatus_, &errors_)) {}
    Death(const Death&) = delete;
    Death& operator=(const Death&) = delete;
    ~Death() {
        if (isJudged_) return;
        assayNoteSurvival();
        ADD_FAILURE() << "the statement should have ended the program, but it left the test";
    }

    bool isKnown() const { return isKnown_; }
    void noteException() { message_ = "the statement should have ended the program, but it threw"; }

    template <class Predicate>
    bool wasAsExpected(Predicate predicate, const testing::Matcher<const std::string&>& output) {
        isJudged_ = true;
        if (!isKnown_) {
            assayNoteSurvival();
            return false;
        }
        const bool endedSo = predicate(waitStatus_);
        message_ = endedSo ? std::string("the program ended, but with this message: ") + errors_
                           : "the program ended, but in another way";
        return endedSo && output.Matches(errors_);
    }
    const char* message() const { return message_.c_str(); }

private:
    int waitStatus_ = 0;
    const char* errors_ = "";
    bool isKnown_;
    bool isJudged_ = false;
    std::string message_ = "the statement should have ended the program, but it did not";
};

}  // namespace assay_suite

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a statement and a macro
// Every kind of death test comes down to this. The label lets a message follow with <<.
#undef GTEST_DEATH_TEST_
#define GTEST_DEATH_TEST_(statement, predicate, matcher, fail)                              \
    GTEST_AMBIGUOUS_ELSE_BLOCKER_                                                           \
    if (const auto assayDeath = std::make_shared<::assay_suite::Death>()) {                 \
        try {                                                                               \
            if (!assayDeath->isKnown()) {                                                   \
                statement;                                                                  \
            }                                                                               \
        } catch (...) {                                                                     \
            assayDeath->noteException();                                                    \
        }                                                                                   \
        if (!assayDeath->wasAsExpected(predicate,                                           \
                                       ::testing::internal::MakeDeathTestMatcher(matcher))) \
            goto GTEST_CONCAT_TOKEN_(assaySurvived, __LINE__);                              \
    } else                                                                                  \
        GTEST_CONCAT_TOKEN_(assaySurvived, __LINE__) : fail(assayDeath->message())
// NOLINTEND(bugprone-macro-parentheses)
