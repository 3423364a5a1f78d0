#include "serve/student_status.hpp"

#include "course/time_zone.hpp"
#include "report/wording.hpp"
#include "score/late.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

// As far as the choice of an attempt needs it.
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
      eligible_(eligibleAttempts(record_, decided_, rules_)) {}

StudentStatus::Completeness StudentStatus::completeness() const {
    return record_.versions.empty()       ? Completeness::Nothing
           : state_.work->missing.empty() ? Completeness::All
                                          : Completeness::Part;
}

std::string StudentStatus::headline() const {
    if (state_.attempts.empty()) return "You have not handed in.";
    if (completeness() == Completeness::Nothing)
        return "You have not handed in an answer: none of your files is one that is asked for.";
    return completeness() == Completeness::All ? "You have handed in."
                                               : "You have handed in, but not everything.";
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
    if (!held.unused.empty()) lines.push_back(format("Not used: {}.", join(held.unused, ", ")));
    return lines;
}

std::string StudentStatus::shown(Instant moment) const {
    return toString(courseTime(moment, rules_.late));
}

std::string StudentStatus::deadline() const {
    if (!rules_.late) return "";
    const Instant due = dueTimeOf(record_.student, decided_, *rules_.late);
    const bool isExtended = due != dueTimeOf({}, {}, *rules_.late);
    const std::string& zone = rules_.late->timeZone;
    return format("Due {}{}{}", shown(due), zone.empty() ? "" : " (" + zone + ")",
                  isExtended ? ", with your extension" : "");
}

bool StudentStatus::isPastDue() const {
    return rules_.late && daysLate(*rules_.late, dueTimeOf(record_.student, decided_, *rules_.late),
                                   state_.now) > 0;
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
    const bool isOutdated = check.report && check.report->edition != state_.edition->id();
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
    const auto result = graded.finalResultOf(key);
    const std::vector<Attempt>& attempts = record_.student.attempts;
    const auto isGraded = [&](const Attempt& attempt) { return graded.hasGraded(key, attempt); };
    if (!result || (!attempts.empty() && std::ranges::none_of(attempts, isGraded)))
        return FinalMark{"Your mark is not ready yet."};
    if (result->standing == Standing::Excused)
        return FinalMark{"You are excused from this assignment."};
    return FinalMark{format("Your mark is {}.{}", outOf(result->score, result->maxScore),
                            std::ranges::all_of(attempts, isGraded)
                                ? ""
                                : " Your latest work is not part of it yet."),
                     true};
}

}  // namespace assay
