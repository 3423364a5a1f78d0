#pragma once

#include "course/marks/change.hpp"
#include "course/overrides.hpp"

/// Which of a student's attempts counts. To choose an attempt is to take the work as it stood then:
/// each problem from the latest attempt up to it that holds its files.
namespace assay {

/// A count of days late, and the attempt that it was set for.
struct DaysLate {
    std::int64_t days = 0;
    std::optional<std::size_t> attempt;  ///< its number now; empty if it has gone
    std::optional<Change> change;        ///< if it was set in the review
    bool isOvertaken = false;            ///< an extension may have made it too high
};

/// The last upload in which no answer was recognised, and for which a correction may stand.
struct CorrectedUpload {
    std::size_t attempt = 0;  ///< 0 if there is none
    bool isSure = false;      ///< it alone can have held the answer, and has the very code
};

/// What has been decided for a student, with every attempt under the number that it has now.
struct Decisions : Override {
    std::vector<DaysLate> counts;      ///< of those for one attempt, the last wins
    std::optional<Doubt> lostAttempt;  ///< set if the chosen attempt has gone
    /// For each problem that a correction answers, the hash of the answer that it replaced.
    std::map<std::string, std::string> corrected;
    CorrectedUpload correctedUpload;

    /// Null if nobody has set that attempt's days late.
    const DaysLate* countFor(std::size_t number) const;
};

/// The last moment that is on time for this student, before any grace. No extension shortens it.
Instant dueTimeOf(const Student& student, const Override& decided, const LatePolicy& policy);

/// By the instructor's count or else by the clock; empty if neither tells.
std::optional<std::int64_t> daysLateOf(const Record& record, std::size_t attempt,
                                       const Decisions& decided, const Rules& rules);

/// Whether the download shows that the attempt was on time.
bool isKnownOnTime(const Student& student, std::size_t attempt, const Override& decided,
                   const Rules& rules);

/// Whether a clone was read for a deadline at which another commit counted than does now.
bool needsAnotherCommit(const Student& student, const Override& decided, const LatePolicy& policy);

/// The attempts that brought a new answer to some problem, without an instructor's correction.
std::vector<std::size_t> attemptsWithWork(const Record& record);

/// Of the attempts up to `last`.
CorrectedUpload findCorrectedUpload(const Record& record, std::size_t last);

/// The attempts that could count: one, unless the best is wanted. Attempt 0 is none at all.
std::vector<std::size_t> eligibleAttempts(const Record& record, const Decisions& decided,
                                          const Rules& rules);

/// The position in the record of a problem's answer as of an attempt; a corrected one if there is.
std::optional<std::size_t> versionAt(const Record& record, const std::string& problem,
                                     std::size_t attempt);
/// The answer that the student had handed in by then, whatever was corrected. Null if none.
const Version* ownAnswerAt(const Record& record, const std::string& problem, std::size_t attempt);

}  // namespace assay
