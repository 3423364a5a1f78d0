#include "course/attempt_choice.hpp"

#include "course/time_zone.hpp"
#include "score/late.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

bool isCorrection(const Record& record, const Version& version) {
    return record.student.attempts.at(version.attempt - 1).origin == Origin::Instructor;
}

}  // namespace

Instant dueTimeOf(const Student& student, const Override& decided, const LatePolicy& policy) {
    const auto end = [&](const Timestamp& due) {
        return resolveTime(due, policy) + restOfMinute(due);
    };
    if (decided.extension) return end(*decided.extension);
    const Instant due = end(policy.due.value_or(Timestamp()));
    const auto granted = student.listed ? student.listed->record.extension : std::nullopt;
    return granted ? std::max(due, end(*granted)) : due;
}

std::optional<std::int64_t> daysLateOf(const Attempt& attempt, const Student& student,
                                       const Override& decided, const Rules& rules) {
    if (!rules.late || !attempt.time) return std::nullopt;
    return daysLate(*rules.late, dueTimeOf(student, decided, *rules.late),
                    resolveTime(*attempt.time, *rules.late));
}

std::vector<std::size_t> attemptsWithWork(const Record& record) {
    std::vector<std::size_t> numbers;
    for (const Version& version : record.versions) {
        if (!isCorrection(record, version)) addOnce(numbers, version.attempt);
    }
    std::ranges::sort(numbers);
    return numbers;
}

std::vector<std::size_t> eligibleAttempts(const Record& record, const Override& decided,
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
        const Attempt& attempt = attempts[number - 1];
        const std::int64_t days = daysLateOf(attempt, record.student, decided, rules).value_or(0);
        return isPastCutoff(policy, days) ||
               (attempt.origin == Origin::Commit && days > 0 && !wantsBest);
    };
    // An instructor who has counted the days has set the download's times aside.
    if (!decided.daysLate && !std::ranges::all_of(numbers, isPassedOver))
        std::erase_if(numbers, isPassedOver);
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

}  // namespace assay
