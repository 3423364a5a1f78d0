#include "serve/student_status.hpp"

#include "course/time_zone.hpp"
#include "report/wording.hpp"
#include "score/late.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// The student's record, with only what it takes to choose the attempt that counts.
Record recordOf(const StudentState& state) {
    Record record{
        {state.account.identity, RosterEntry{.record = {.extension = state.account.extension}}}};
    for (const auto& receipt : state.attempts) {
        record.student.attempts.push_back({.time = receipt->time, .hash = receipt->hash});
        const std::size_t number = record.student.attempts.size();
        for (const std::string& problem : state.work->attempts[number - 1].changed)
            record.versions.push_back({problem, number});
    }
    return record;
}

}  // namespace

StudentStatus::StudentStatus(const StudentState& state, Desk& desk)
    : state_(state),
      desk_(desk),
      rules_{state.edition->rubric().late},
      record_(recordOf(state)),
      decided_(state.graded->decisionsFor(record_)),
      eligible_(eligibleAttempts(record_, decided_, rules_)) {
    const std::string& key = state.account.identity.key;
    // Which attempt is best tells of hidden criteria, so it is shown no sooner than the mark.
    if (!bestCounts() || !finalMark().value_or(FinalMark()).hasFeedback ||
        !state.graded->hasGradedAll(key, state.attempts))
        return;
    if (const auto best =
            findAttempt(record_.student.attempts, state.graded->countedAttemptOf(key)))
        eligible_ = {*best};
}

bool StudentStatus::hasOtherWork() const {
    return state_.graded->hasOtherWork(state_.account.identity.key);
}

bool StudentStatus::lastUploadMissed() const {
    const WorkSummary& work = *state_.work;
    return !work.attempts.empty() &&
           (!work.attempts.back().unread.empty() ||
            (work.attempts.back().changed.empty() && !work.unused.empty()));
}

StudentStatus::Completeness StudentStatus::completeness() const {
    if (record_.versions.empty()) return hasOtherWork() ? Completeness::All : Completeness::Nothing;
    return state_.work->missing.empty() && !lastUploadMissed() ? Completeness::All
                                                               : Completeness::Part;
}

std::string StudentStatus::headline() const {
    if (record_.versions.empty() && hasOtherWork())
        return "You have handed in, by another way than this page.";
    if (state_.attempts.empty()) return "You have not handed in.";
    if (record_.versions.empty())
        return "You have not handed in an answer: none of your files is one that is asked for.";
    if (!state_.work->missing.empty()) return "You have handed in, but not everything.";
    return lastUploadMissed() ? "You have handed in, but not all of your last upload could be used."
                              : "You have handed in.";
}

Strings StudentStatus::details() const {
    const std::size_t last = state_.attempts.size();
    if (last == 0) return {};
    const std::string& sender = state_.attempts.back()->sender;
    const std::string lateness = latenessOf(last);
    const WorkSummary::OfAttempt& held = state_.work->attempts.back();
    Strings lines = {
        format("Attempt {} was received at {}{}{}.", last, timeOf(last),
               sender == state_.account.identity.key ? "" : " from " + desk_.book().nameOf(sender),
               !lateness.empty() ? ", " + lateness
               : rules_.late     ? ", on time"
                                 : "")};
    if (held.changed.empty() && !record_.versions.empty())
        lines.push_back(format("It has no new answer, so attempt {} is still your latest work.",
                               state_.latestWork()));
    if (!state_.work->missing.empty())
        lines.push_back(format("Missing: {}.", join(state_.work->missing, "; ")));
    append(lines, held.unread);
    const WorkSummary& work = *state_.work;
    if (!work.unused.empty() && completeness() != Completeness::All)
        lines.push_back(format("Not used: {}.", join(work.unused, ", ")));
    if (!work.carried.empty())
        lines.push_back(
            format("Still used from earlier attempts: {}. To remove one, hand in an empty file in "
                   "its place.",
                   join(work.carried, ", ")));
    if (hasOtherWork() && !record_.versions.empty())
        lines.emplace_back(
            "Your instructor also has work of yours that came another way, and may count instead.");
    return lines;
}

std::string StudentStatus::shown(Instant moment) const {
    return toString(courseTime(moment, rules_.late));
}

std::string StudentStatus::deadline() const {
    if (!rules_.late) return "";
    const Instant due = dueTimeOf(record_.student, decided_, *rules_.late);
    const std::string& zone = rules_.late->timeZone;
    return format("Due {}{}{}", shown(due), zone.empty() ? "" : " (" + zone + ")",
                  isExtended() ? ", with your extension" : "");
}

bool StudentStatus::isExtended() const {
    return rules_.late &&
           dueTimeOf(record_.student, decided_, *rules_.late) != dueTimeOf({}, {}, *rules_.late);
}

std::optional<std::int64_t> StudentStatus::secondsLeft() const {
    if (!rules_.late) return std::nullopt;
    const Instant due = dueTimeOf(record_.student, decided_, *rules_.late);
    return (due + rules_.late->grace - state_.now).count();
}

std::string StudentStatus::timeOf(std::size_t attempt) const {
    return shown(state_.attempts.at(attempt - 1)->time.instant());
}

std::string StudentStatus::latenessOf(std::size_t attempt) const {
    const std::int64_t days = daysLateOf(record_, attempt, decided_, rules_).value_or(0);
    if (days <= 0 || !rules_.late) return "";
    return countOf(days, "day") + " late" +
           (isPastCutoff(*rules_.late, days) ? ", past the cut-off" : "");
}

std::string StudentStatus::countingOf(std::size_t attempt) const {
    if (bestCounts()) return has(eligible_, attempt) ? "counts if it is your best" : "";
    Strings titles;
    std::size_t answered = 0;
    for (const Problem& problem : state_.edition->rubric().problems) {
        const auto version = versionAt(record_, problem.id, eligible_[0]);
        answered += version ? 1 : 0;
        if (version && record_.versions[*version].attempt == attempt)
            titles.push_back(problem.title);
    }
    return titles.empty()              ? ""
           : titles.size() == answered ? "counts"
                                       : "counts for " + join(titles, ", ");
}

std::string StudentStatus::countingRule() const {
    if (decided_.attempt) return "Your instructor has chosen which attempt counts.";
    if (rules_.late && rules_.late->attempt == AttemptRule::Best)
        return "Your best attempt counts, by all the criteria and after any late penalty.";
    const bool hasCutoff = rules_.late && rules_.late->cutoffDays;
    return format("Your latest answer{} counts{}.",
                  state_.edition->rubric().problems.size() > 1 ? " to each problem" : "",
                  hasCutoff ? ", unless it is past the cut-off" : "");
}

std::string StudentStatus::noteOnCheck(std::size_t attempt, const Checks::Status& check) const {
    const std::optional<Instant>& allowed = state_.checkTimes.at(attempt - 1);
    const bool isOutdated = check.report && check.report->edition != desk_.checks().edition()->id();
    if (check.place && (!check.report || isOutdated))
        return *check.place == 0
                   ? "It is being checked."
                   : format("It is number {} in the queue to be checked.", *check.place);
    if (check.hasFailed && (!check.report || isOutdated))
        return "The grader failed on it, which is not your fault and not your mark. Your work is "
               "kept, and will be checked again.";
    if (check.report) return isOutdated ? "The assignment has changed since this check." : "";
    if (state_.work->attempts[attempt - 1].changed.empty())
        return "It was not checked, as it has no new answer.";
    if (allowed && *allowed > state_.now)
        return format(
            "It is kept, and counts like any other. The limit is {} an hour, so it will be checked "
            "at {}.",
            countOf(state_.edition->rubric().checksPerHour.value_or(0), "check"), shown(*allowed));
    return "It was not checked, as a later attempt took its place.";
}

std::optional<StudentStatus::FinalMark> StudentStatus::finalMark() const {
    const GradedClass& graded = *state_.graded;
    if (!state_.edition->rubric().published || !graded.isPublished()) return std::nullopt;
    const std::string& key = state_.account.identity.key;
    // The mark and its feedback tell of hidden criteria, which the others had to do without.
    if (isExtended() && secondsLeft() >= 0)
        return FinalMark{"Your mark will be shown when your extension has ended."};
    const auto result = graded.finalResultOf(key, state_.attempts);
    if (!result) return FinalMark{"Your mark is not ready yet."};
    if (result->standing == Standing::Excused)
        return FinalMark{"You are excused from this assignment."};
    return FinalMark{format("Your mark is {}.{}", outOf(result->score, result->maxScore),
                            graded.hasGradedAll(key, state_.attempts)
                                ? ""
                                : " Your latest work is not part of it yet."),
                     true};
}

}  // namespace assay
