#include "course/attempt_choice.hpp"

#include "course/lms/layouts.hpp"
#include "course/time_zone.hpp"
#include "intake/file_names.hpp"
#include "score/late.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

bool isCorrection(const Record& record, const Version& version) {
    return record.student.attempts.at(version.attempt - 1).origin == Origin::Instructor;
}

std::optional<std::int64_t> daysByClock(const Student& student, std::size_t number,
                                        const Override& decided, const Rules& rules) {
    if (!rules.late || number == 0) return std::nullopt;
    const std::optional<Timestamp>& time = student.attempts.at(number - 1).time;
    if (!time) return std::nullopt;
    return daysLate(*rules.late, dueTimeOf(student, decided, *rules.late),
                    resolveTime(*time, *rules.late));
}

enum class Unread { Nothing, Document, Code };

// What each attempt brought that is part of no answer. A file that is sent again is nothing new.
std::vector<Unread> unreadIn(const std::vector<Attempt>& attempts) {
    std::vector<Unread> all;
    Strings seen;
    for (const Attempt& attempt : attempts) {
        Unread& unread =
            all.emplace_back(attempt.refusals.empty() ? Unread::Nothing : Unread::Code);
        for (const ListedFile& file : attempt.contents) {
            if (!file.isRecognised && file.path != blackboardReceipt && !has(seen, file.hash))
                unread = std::max(
                    unread, parseSourceName(baseName(file.path)) ? Unread::Code : Unread::Document);
            if (!file.hash.empty()) seen.push_back(file.hash);
        }
    }
    return all;
}

// Whether the corrected files are that upload's own code, only under the right name.
bool renamesCodeOf(const Attempt& upload, const Attempt& correction) {
    return std::ranges::any_of(upload.contents, [&](const ListedFile& file) {
        return !file.isRecognised && !file.hash.empty() &&
               findBy(correction.contents, &ListedFile::hash, file.hash) != nullptr;
    });
}

}  // namespace

Instant dueTimeOf(const Student& student, const Override& decided, const LatePolicy& policy) {
    const auto end = [&](const Timestamp& due) {
        return resolveTime(due, policy) + restOfMinute(due);
    };
    const Instant due = end(policy.due.value_or(Timestamp()));
    const auto& granted = decided.extension ? decided.extension : student.lmsRecord().extension;
    return granted ? std::max(due, end(*granted)) : due;
}

const DaysLate* Decisions::countFor(std::size_t number) const {
    const auto found = std::find_if(counts.rbegin(), counts.rend(),
                                    [&](const DaysLate& count) { return count.attempt == number; });
    return found == counts.rend() ? nullptr : &*found;
}

std::optional<std::int64_t> daysLateOf(const Record& record, std::size_t attempt,
                                       const Decisions& decided, const Rules& rules) {
    if (const DaysLate* count = decided.countFor(attempt)) return count->days;
    return daysByClock(record.student, attempt, decided, rules);
}

bool isKnownOnTime(const Student& student, std::size_t attempt, const Override& decided,
                   const Rules& rules) {
    const Attempt& made = student.attempts.at(attempt - 1);
    const auto days = daysByClock(student, attempt, decided, rules);
    return days ? *days == 0 : made.sender.lms == Lms::Canvas && !made.markedLate;
}

bool needsAnotherCommit(const Student& student, const Override& decided, const LatePolicy& policy) {
    const Instant deadline = dueTimeOf(student, decided, policy) + policy.grace;
    return std::ranges::any_of(student.attempts, [&](const Attempt& newest) {
        return newest.time && deadline < newest.time->instant() &&
               ((newest.readFrom && deadline < newest.readFrom->instant()) ||
                (newest.readUntil && deadline >= newest.readUntil->instant()));
    });
}

std::vector<std::size_t> attemptsWithWork(const Record& record) {
    std::vector<std::size_t> numbers;
    for (const Version& version : record.versions) {
        if (!isCorrection(record, version)) addOnce(numbers, version.attempt);
    }
    std::ranges::sort(numbers);
    return numbers;
}

CorrectedUpload findCorrectedUpload(const Record& record, std::size_t last) {
    CorrectedUpload found;
    for (const Version& version : record.versions) {
        if (!isCorrection(record, version)) continue;
        const std::vector<Unread> unread = unreadIn(record.student.attempts);
        const Version* own = ownAnswerAt(record, version.problem, last);
        // A document may hold a missing answer, but replaces none.
        const Unread least = own != nullptr ? Unread::Code : Unread::Document;
        std::vector<std::size_t> uploads;
        for (std::size_t number = own != nullptr ? own->attempt + 1 : 1; number <= last; ++number) {
            if (unread.at(number - 1) >= least) uploads.push_back(number);
        }
        if (uploads.empty() || uploads.back() < found.attempt) continue;
        const std::vector<Attempt>& attempts = record.student.attempts;
        const bool isSure = own == nullptr && uploads.size() == 1 &&
                            renamesCodeOf(attempts[uploads[0] - 1], attempts[version.attempt - 1]);
        found = {uploads.back(), isSure || (found.isSure && found.attempt == uploads.back())};
    }
    return found;
}

std::vector<std::size_t> eligibleAttempts(const Record& record, const Decisions& decided,
                                          const Rules& rules) {
    const std::vector<Attempt>& attempts = record.student.attempts;
    const std::size_t made =
        attempts.size() - std::ranges::count(attempts, Origin::Instructor, &Attempt::origin);
    if (decided.attempt) return {std::min(*decided.attempt, made)};
    std::vector<std::size_t> numbers = attemptsWithWork(record);
    if (numbers.empty()) return {made};
    if (!rules.late) return {numbers.back()};
    const LatePolicy& policy = *rules.late;
    const bool wantsBest = policy.attempt == AttemptRule::Best;
    const auto isPassedOver = [&](std::size_t number) {
        const std::int64_t days = daysLateOf(record, number, decided, rules).value_or(0);
        const bool isLateCommit = attempts[number - 1].origin == Origin::Commit && days > 0;
        return isPastCutoff(policy, days) ||
               (isLateCommit && !wantsBest && decided.countFor(number) == nullptr);
    };
    if (!std::ranges::all_of(numbers, isPassedOver)) std::erase_if(numbers, isPassedOver);
    return wantsBest ? numbers : std::vector{numbers.back()};
}

std::optional<std::size_t> versionAt(const Record& record, const std::string& problem,
                                     std::size_t attempt) {
    for (std::size_t index = record.versions.size(); index-- > 0;) {
        const Version& version = record.versions[index];
        if (version.problem == problem &&
            (version.attempt <= attempt || isCorrection(record, version)))
            return index;
    }
    return std::nullopt;
}

const Version* ownAnswerAt(const Record& record, const std::string& problem, std::size_t attempt) {
    const Version* found = nullptr;
    for (const Version& version : record.versions) {
        if (version.problem == problem && version.attempt <= attempt &&
            !isCorrection(record, version))
            found = &version;
    }
    return found;
}

}  // namespace assay
