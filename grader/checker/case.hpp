#pragma once

#include <deque>

#include "assay/proxy.hpp"
#include "calls/caller.hpp"

namespace assay {

/// Unwinds a check once its case has failed. Not a std::exception, so a check cannot swallow it
/// by accident.
struct CaseFailed {};

struct MadeCall {
    detail::Call call;
    Reply reply;
    bool continuesProgram = false;
    std::uint64_t inputHash = 0;
    bool metChangedFiles = false;
    Strings inputFiles;             ///< the check's writes that it could see, as C++
    bool hasObjects = false;        ///< it is part of a program that has
    bool followsAssertion = false;  ///< one passed between the call before and this
};

/// The two sides of a failed test of equality. Their text is made only if it is reported.
struct Comparison {
    std::function<std::string()> actual;
    std::function<std::string()> expected;
    double tolerance = 0;
    bool isOfFreshValue = false;  ///< the assertion made the call itself, and used no stored result
    bool mayBeSwapped = false;    ///< as in EXPECT_EQ, where either side may be the student's
    std::size_t argument = 0;     ///< from 1, if it is of an argument as the call left it
};

/// What is known about one case: a plain TEST, or one input of a property.
struct Case {
    enum class State {
        Passing,
        CallFailed,  ///< the last call did not return
        AssertionFailed
    };

    State state = State::Passing;
    /// The call failed on a reduced allowance, and might not on a full one.
    bool provisional = false;
    FailureKind kind = FailureKind::WrongAnswer;
    std::string message;
    std::optional<Comparison> comparison;
    Failure outputMismatch;  ///< what a comparison of a program's output found

    std::deque<MadeCall> calls;  ///< the latest ones, and all of a program under way
    std::size_t assertionsSinceCall = 0;
    std::size_t bytesKept = 0;
    std::function<Picture()> illustration;
    std::string shownAs;
    History leakingCalls;  ///< for a leak: what to repeat to find where it was allocated

    bool failed() const { return state != State::Passing; }
    /// How the call that failed the case ended; Returned if none did.
    Ending ending() const {
        return state == State::CallFailed ? calls.back().reply.ending : Ending::Returned;
    }
    void add(MadeCall call);
};

}  // namespace assay
