#pragma once

#include "course/overrides.hpp"

/// Which of a student's attempts counts. To choose an attempt is to take the work as it stood then:
/// each problem from the latest attempt up to it that holds its files.
namespace assay {

/// The last moment that is on time for this student, before any grace.
Instant dueTimeOf(const Student& student, const Override& decided, const LatePolicy& policy);

/// Empty if the attempt has no time, or the rubric no late policy.
std::optional<std::int64_t> daysLateOf(const Attempt& attempt, const Student& student,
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
