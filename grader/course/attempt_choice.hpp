#pragma once

#include "course/overrides.hpp"

/// Which of a student's attempts counts. To choose an attempt is to take the work as it stood then:
/// each problem from the latest attempt up to it that holds its files.
namespace assay {

/// The last moment that is on time for this student, before any grace.
Instant dueTimeOf(const Student& student, const Override& decided, const LatePolicy& policy);

/// Whether the instructor's `days_late` is for this attempt. It is not for one that was on time,
/// when later work was not.
bool takesDaysLate(const Record& record, std::size_t attempt, const Override& decided,
                   const Rules& rules);

/// By the instructor's count or else by the clock; empty if neither tells.
std::optional<std::int64_t> daysLateOf(const Record& record, std::size_t attempt,
                                       const Override& decided, const Rules& rules);

/// The attempts that brought a new answer to some problem, without an instructor's correction.
std::vector<std::size_t> attemptsWithWork(const Record& record);

/// The attempts that could count: one, unless the best is wanted. Attempt 0 is none at all.
std::vector<std::size_t> eligibleAttempts(const Record& record, const Override& decided,
                                          const Rules& rules);

/// The position in the record of a problem's answer as of an attempt; a corrected one if there is.
std::optional<std::size_t> versionAt(const Record& record, const std::string& problem,
                                     std::size_t attempt);

}  // namespace assay
