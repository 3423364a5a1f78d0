#include "course/finish_result.hpp"

#include "course/attempt_choice.hpp"
#include "course/confirmation.hpp"
#include "course/contender.hpp"
#include "course/export/lms_marks.hpp"
#include "course/given_marks.hpp"
#include "course/marks/apply_marks.hpp"
#include "intake/file_names.hpp"
#include "score/doubts.hpp"
#include "score/late.hpp"
#include "util/enum_names.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

/// Makes the student's result from the attempt that counts.
class Finisher : Contender {
public:
    using Contender::Contender;

    Result finish(StudentHistory& history) && {
        const StudentHistory before = history;
        append(doubts_, applyMarks(result_, record_, used_, manifest_, decided_));
        applyGivenMarks(result_, used_, decided_, rules_, history);
        append(doubts_, marksOutOfOtherMaxima(result_, manifest_, history));
        doubtTheChoice(history);
        doubtTheCounts();
        doubtTheText();
        describeAttempts();
        listUngraded();
        const bool excused = decided_.excused.value_or(held_.excused);
        if (student_.attempts.empty()) {
            result_.standing = Standing::Missing;
            doubtTheZero();
        } else if (!excused) {
            applyLateness();
        }
        applyAdjustments();
        if (!rules_.latenessIsFixed) noteShown(student_, handedIn_, history);
        forgetReplacedExports(result_, held_, history, manifest_);
        if (const auto conflict = conflictWithLms(result_, held_, history, manifest_))
            doubts_.push_back(*conflict);
        nameWork(doubts_, history);
        const Doubts seen =
            nameAcceptedWork(manifest_.marks.seenFor(result_.student.key), before, history);
        dropAccepted(doubts_, seen, decided_, result_.flags);
        history.raised = doubts_;
        append(result_.withheld, unconfirmed(doubts_, decided_, history));
        if (excused) {
            result_.standing = Standing::Excused;
            result_.withheld.clear();
            result_.adjustments.push_back(
                {"excused", 0, "Excused: this assignment does not count"});
            if (!decided_.excused)
                result_.flags.push_back(
                    {DoubtKind::ExcusedInLms, {nameOf(manifest_.gradebook.lms)}});
        }
        if (!decided_.comment.empty())
            result_.adjustments.push_back({"comment", 0, decided_.comment});
        return std::move(result_);
    }

private:
    // A student's page shows notes, and no flags.
    void tellBoth(const Doubt& flag) {
        addOnce(result_.flags, flag);
        addOnce(result_.notes, flag.sentence());
    }

    std::string titleOf(std::size_t number) const {
        const std::optional<Timestamp>& time = attempt(number).time;
        const std::string by =
            student_.teamDiffers ? " by " + attempt(number).sender.identity.name : "";
        return format("attempt {}{}{}", number, by, time ? " (" + toString(*time) + ")" : "");
    }

    // Whether an answer has files from before the team's members worked together.
    bool usesSeparateWork() const {
        const auto isApart = [&](std::size_t number) {
            return number >= 1 && number <= student_.attempts.size() &&
                   attempt(number).sharing == Sharing::Apart;
        };
        return std::ranges::any_of(used_, [&](const Version* version) {
            return version != nullptr &&
                   (isApart(version->attempt) ||
                    std::ranges::any_of(version->files, isApart, &SourceFile::attempt));
        });
    }

    void describeAttempts() {
        const bool isCorrected =
            !student_.attempts.empty() && student_.attempts.back().origin == Origin::Instructor;
        if (decided_.submission != (isCorrected ? student_.attempts.back().sender.label : ""))
            result_.withheld.push_back({DoubtKind::UngradedCorrection});
        if (student_.teamDiffers && !decided_.attempt && !isCorrected)
            doubts_.push_back({DoubtKind::TeamDiffers});
        if (usesSeparateWork() || decided_.teamIsUnclear ||
            (findBy(student_.attempts, &Attempt::sharing, Sharing::FormerTeam) != nullptr &&
             !isCorrected))
            addOnce(doubts_, Doubt{DoubtKind::TeamChanged});
        if (!decided_.formerTeam.empty())
            doubts_.push_back({DoubtKind::DecidedForOtherTeam, {decided_.formerTeam}});
        if (!student_.team.empty() && !student_.attempts.empty())
            result_.notes.push_back("The work of the team " + student_.team + ".");
        for (std::size_t number = 1; number <= student_.attempts.size(); ++number) {
            const auto isFromIt = [&](const Version* version) {
                return version != nullptr && version->attempt == number;
            };
            const bool counts = std::ranges::any_of(used_, isFromIt);
            if (counts || number == handedIn_) {
                for (const std::string& note : attempt(number).notes) addOnce(result_.notes, note);
            }
            for (const Doubt& flag : attempt(number).flags) {
                const bool withholds = flag.kind == DoubtKind::AttemptNotInDownload ||
                                       flag.kind == DoubtKind::MayBeOlderWork;
                if (!withholds) addOnce(result_.flags, flag);
                if (withholds && counts && !decided_.attempt)
                    addOnce(doubts_, Doubt{flag.kind, {idOf(attempt(number))}});
            }
            for (const Doubt& refusal : attempt(number).refusals) tellBoth(refusal);
            const auto couldBeInIt = [&](const Version* version) {
                return version == nullptr || version->attempt < number;
            };
            const bool matters = number <= chosen_ || !(decided_.attempt || isPassedOver(number));
            if (!attempt(number).refusals.empty() && matters &&
                std::ranges::any_of(used_, couldBeInIt))
                addOnce(doubts_, Doubt{DoubtKind::UnreadAnswer});
            if (student_.attempts.size() == 1 || attempt(number).origin == Origin::Instructor)
                continue;
            Strings problems;
            for (const Version* version : used_) {
                if (isFromIt(version)) problems.push_back(version->problem);
            }
            result_.notes.push_back(
                counts ? format("Graded from {}: {}.", titleOf(number), join(problems, ", "))
                       : format("Nothing was graded from {}.", titleOf(number)));
        }
        if (handedIn_ > 0 && attempt(handedIn_).time)
            result_.submittedAt = toString(*attempt(handedIn_).time);
        if (decided_.attempt > chosen_)
            result_.withheld.push_back(
                {DoubtKind::NoSuchAttempt, {std::to_string(*decided_.attempt)}});
        if (decided_.lostAttempt) doubts_.push_back(*decided_.lostAttempt);
        if (decided_.attempt) return;
        flagOtherAttempts();
        if (rules_.late && needsAnotherCommit(student_, decided_, *rules_.late))
            result_.withheld.push_back({DoubtKind::UngradedCommit});
    }

    void flagOtherAttempts() {
        std::size_t onTime = 0;
        for (const std::size_t number : attemptsWithWork(record_)) {
            if (number < handedIn_ && !isLate(number)) onTime = number;
            if (number > chosen_ && isPassedOver(number)) {
                tellBoth({DoubtKind::LastAttemptPastCutoff});
            } else if (number > chosen_ && attempt(number).origin == Origin::Commit) {
                tellBoth({DoubtKind::LateCommits});
            }
        }
        if (onTime > 0 && isLate(handedIn_))
            result_.flags.push_back({DoubtKind::EarlierAttemptOnTime, {std::to_string(onTime)}});
    }

    void listUngraded() {
        const LeftOver left = leftOverFiles(student_.attempts, used_);
        result_.notGraded = left.notGraded;
        if (left.unrecognised.empty() || !has(used_, nullptr)) return;
        // Spare code, or files but no answer at all, may be an answer under another name.
        const bool hasCode = std::ranges::any_of(left.unrecognised, [](const std::string& path) {
            return parseSourceName(baseName(path)).has_value();
        });
        (hasCode || record_.versions.empty() ? doubts_ : result_.flags)
            .push_back(
                {DoubtKind::UnrecognisedFiles, {shorten(join(left.unrecognised, ", "), 300)}});
    }

    void doubtTheCounts() {
        for (const ProblemResult& problem : result_.problems) {
            for (const CriterionResult& criterion : problem.criteria) {
                if (criterion.failure.kind == FailureKind::UntrustedCount)
                    addOnce(doubts_, Doubt{DoubtKind::UntrustedCount, {problem.id}});
                if (criterion.failure.kind == FailureKind::Tampering)
                    addOnce(doubts_, Doubt{DoubtKind::Tampering, {problem.id}});
            }
            if (restsOnSomeCases(problem))
                doubts_.push_back({DoubtKind::SkippedCases, {problem.id}});
        }
    }

    // A file with NUL bytes, such as UTF-16, may hold a right answer that the compiler could not
    // read.
    void doubtTheText() {
        for (const ProblemResult& problem : result_.problems) {
            for (const SourceFile& file : problem.sources) {
                if (!problem.obstacle.empty() && file.text.find('\0') != std::string::npos)
                    addOnce(doubts_, Doubt{DoubtKind::NulBytes, {file.name}});
            }
        }
    }

    void describeDaysLate() {
        const DaysLate* own = decided_.countFor(handedIn_);
        if (own != nullptr)
            result_.adjustments.push_back(
                {"extension", 0,
                 format("The instructor counts this as {} late", countOf(own->days, "day"))});
        const bool isOnTime = handedIn_ > 0 && isKnownOnTime(student_, handedIn_, decided_, rules_);
        for (const DaysLate& count : decided_.counts) {
            if (own != nullptr) {
                if (!own->change && count.attempt == handedIn_ && count.days != own->days)
                    result_.flags.push_back(
                        {DoubtKind::OverruledDaysLate,
                         {countOf(own->days, "day"), countOf(count.days, "day")}});
                continue;
            }
            const bool wouldChangeNothing =
                count.days == daysLateAt(handedIn_) || (isOnTime && count.days == 0);
            // The days late were set for an earlier attempt, or for one that has gone, and may have
            // been meant for the work that counts now.
            if (handedIn_ > 0 &&
                (!count.attempt || (count.attempt < handedIn_ && !wouldChangeNothing)))
                addOnce(doubts_, Doubt{DoubtKind::DaysLateForOtherWork,
                                       {std::to_string(count.days), idOf(attempt(handedIn_))}});
        }
    }

    void doubtTheDays() {
        if (const std::size_t upload = decided_.correctedUpload.attempt; latenessIsUnclear_)
            result_.withheld.push_back({.kind = DoubtKind::CorrectionMayBeLate,
                                        .subject = {idOf(attempt(upload))},
                                        .details = {std::to_string(upload)}});
        const DaysLate* count = decided_.countFor(handedIn_);
        if (count == nullptr || !count->isOvertaken || !rules_.late) return;
        const Instant due = dueTimeOf(student_, decided_, *rules_.late);
        doubts_.push_back({.kind = DoubtKind::DaysLateOvertaken,
                           .subject = {std::to_string(count->days),
                                       std::to_string(due.time_since_epoch().count())},
                           .details = {countOf(count->days, "day"), timeOfChange(due)}});
    }

    // Why work with no date of its own is probably late.
    std::optional<Doubt> signOfLateness(const Attempt& made, const LatePolicy& policy) const {
        if (made.committed) {
            const Instant deadline = dueTimeOf(student_, decided_, policy) + policy.grace;
            if (made.committed->instant() <= deadline) return std::nullopt;
            return Doubt{DoubtKind::LateClone, {toString(*made.committed)}};
        }
        if (!dueTimeHasPassed(student_, manifest_)) return std::nullopt;
        if (made.hasUnreadHistory)
            return Doubt{DoubtKind::UnreadableClone,
                         {"may show that it is late, but was not read (set `days_late`, or grade a "
                          "folder that holds the clones themselves)",
                          idOf(made)}};
        if (!made.arrivedLate) return std::nullopt;
        return Doubt{DoubtKind::ArrivedLate, {idOf(made)}};
    }

    // A worksheet dated other work of theirs as the latest, and none has dated this.
    bool mayBeOlderThanDatedWork() const {
        return !decided_.attempt && !attempt(handedIn_).time &&
               std::any_of(
                   student_.attempts.begin(), student_.attempts.begin() + handedIn_,
                   [](const Attempt& one) { return one.sender.lms == Lms::Moodle && one.time; });
    }

    void applyLateness() {
        if (rules_.latenessIsFixed) return;
        if (const auto extension = decided_.extension ? decided_.extension : held_.extension;
            extension && rules_.late &&
            dueTimeOf(student_, decided_, *rules_.late) > dueTimeOf({}, {}, *rules_.late))
            result_.adjustments.push_back({"extension", 0, "Extended to " + asWritten(*extension)});
        describeDaysLate();
        const bool costs =
            rules_.late && (rules_.late->penaltyPerDay > 0 || rules_.late->cutoffDays);
        if (costs) doubtTheDays();
        if (const auto days = daysLateAt(handedIn_); days && rules_.late) {
            applyLatePenalty(*rules_.late, *days, result_);
        } else if (handedIn_ == 0) {
            return;
        } else if (attempt(handedIn_).markedLate) {
            if (costs)
                doubts_.push_back({DoubtKind::LateByUnknownTime});
            else
                result_.flags.push_back({DoubtKind::LateAtNoCost});
        } else if (costs && !held_.unreadableTime.empty()) {
            doubts_.push_back({DoubtKind::UnreadableTime, {held_.unreadableTime}});
        } else if (attempt(handedIn_).sender.lms == Lms::Moodle &&
                   (costs ? attempt(handedIn_).added || manifest_.gradebook.worksheet
                          : mayBeOlderThanDatedWork())) {
            doubts_.push_back({DoubtKind::NoTimeInWorksheet});
        } else if (rules_.late &&
                   attempt(handedIn_).sender.lms != Lms::Canvas) {  // Canvas marks every late one.
            const auto sign =
                costs ? signOfLateness(attempt(handedIn_), *rules_.late) : std::nullopt;
            (sign ? doubts_ : result_.flags)
                .push_back(sign.value_or(Doubt{DoubtKind::NoTimeInDownload}));
        }
    }

    void applyAdjustments() {
        result_.addUp();
        const Rational before = result_.score;
        append(result_.adjustments, decided_.adjustments);
        result_.addUp();
        if (result_.score > std::max(before, result_.maxScore))
            result_.flags.push_back(
                {DoubtKind::AdjustedAboveMaximum, {result_.maxScore.decimal()}});
    }

    void doubtTheZero() {
        if (manifest_.hasLooseWork()) doubts_.push_back({DoubtKind::UnmatchedWork});
        if (hasUnverifiedIds(manifest_) && student_.team.empty())
            doubts_.push_back({DoubtKind::MayBeInMoodleTeam});
        if (held_.handedIn)
            doubts_.push_back({DoubtKind::NotDownloaded, {nameOf(manifest_.gradebook.lms)}});
        // A run that is only published again keeps the zeros that it has exported.
        if (held_.isUnknown && !rules_.latenessIsFixed)
            doubts_.push_back({DoubtKind::UnknownInLms, {nameOf(manifest_.gradebook.lms)}});
        if (rules_.late && (decided_.extension || held_.extension) &&
            !dueTimeHasPassed(student_, manifest_))
            doubts_.push_back({DoubtKind::ExtensionRunning});
    }
};

}  // namespace

Result finishResult(const Record& record, const Manifest& manifest, StudentHistory& history) {
    const Decisions decided = decisionsOn(record, manifest, history);
    return Finisher(record, manifest, decided, attemptThatCounts(record, manifest, decided))
        .finish(history);
}

bool dueTimeHasPassed(const Student& student, const Manifest& manifest) {
    const std::optional<LatePolicy>& policy = manifest.rules.late;
    return policy && std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) >
                         dueTimeOf(student, manifest.decidedFor(student.identity.key), *policy) +
                             policy->grace;
}

}  // namespace assay
