#pragma once

#include <tuple>

#include "course/decisions.hpp"

namespace assay {

/// A student's marks as of one attempt, to be weighed against those as of their others.
class Contender {
public:
    Contender(const Record& record, const Manifest& manifest, const Decisions& decided,
              std::size_t attempt);

    /// What makes one attempt better than another: being the work that was corrected, the mark,
    /// and then being on time. Marks given by hand do not change it, so the code that is being
    /// marked stays the same.
    std::tuple<bool, Rational, bool, std::size_t> merit() const;

protected:
    const Attempt& attempt(std::size_t number) const { return student_.attempts.at(number - 1); }
    std::optional<std::int64_t> daysLateAt(std::size_t number) const;
    bool isLate(std::size_t number) const;
    bool isPassedOver(std::size_t number) const;
    /// Notes why another attempt may yet have to count in place of this one.
    void doubtTheChoice(const StudentHistory& history);

    const Record& record_;
    const Student& student_;
    const LmsRecord& held_;
    const Manifest& manifest_;
    const Rules& rules_;
    const Decisions& given_;
    Decisions decided_;  ///< with the markers' points for this attempt
    std::size_t chosen_;
    std::size_t handedIn_ = 0;          ///< the latest attempt from which anything counts
    bool latenessIsUnclear_ = false;    ///< a correction may stand for a later upload than that
    std::vector<const Version*> used_;  ///< for each problem; null if it was not handed in
    Doubts doubts_;
    Result result_;

private:
    void addProblem(const ProblemResult& unanswered);
    void dateTheCorrection();
    Doubts correctionsForOtherWork(std::size_t number) const;
    Rational scoreAtMost(Result result) const;
    Doubts assumeFullMarks();
    Doubts challenge(const Contender& counted, StudentHistory history) &&;
};

/// The attempt as of which a student's result is made; 0 if there is none.
std::size_t attemptThatCounts(const Record& record, const Manifest& manifest,
                              const Decisions& decided);

}  // namespace assay
