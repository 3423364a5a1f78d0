#include "course/finish_result.hpp"

#include "course/attempt_choice.hpp"
#include "course/confirmation.hpp"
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

/// A student's result as of one attempt.
class Finisher {
public:
    Finisher(const Record& record, const Manifest& manifest, const Decisions& decided,
             std::size_t attempt)
        : record_(record),
          student_(record.student),
          held_(student_.lmsRecord()),
          manifest_(manifest),
          rules_(manifest.rules),
          given_(decided),
          decided_(decided),
          chosen_(attempt) {
        result_.title = manifest.title;
        result_.student = student_.identity;
        result_.team = student_.team;
        result_.flags = student_.flags;
        result_.provenance = record.provenance.empty() ? rules_.provenance : record.provenance;
        doubts_ = student_.doubts;
        for (const ProblemResult& unanswered : rules_.unanswered) addProblem(unanswered);
        dateTheCorrection();
        if (handedIn_ == 0) handedIn_ = chosen_;
    }

    /// What makes one attempt better than another: being the work that was corrected, the mark,
    /// and then being on time. Marks given by hand do not change it, so the code that is being
    /// marked stays the same.
    auto merit() const {
        return std::tuple(correctionsForOtherWork(chosen_).empty(), scoreAtMost(result_),
                          !isLate(handedIn_), chosen_);
    }

    Result finish(StudentHistory& history) && {
        const StudentHistory before = history;
        append(doubts_, applyMarks(result_, record_, used_, manifest_, decided_));
        applyGivenMarks(result_, used_, decided_, rules_, history);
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
    const Attempt& attempt(std::size_t number) const { return student_.attempts.at(number - 1); }

    // A student's page shows notes, and no flags.
    void tellBoth(const Doubt& flag) {
        addOnce(result_.flags, flag);
        addOnce(result_.notes, flag.sentence());
    }

    std::optional<std::int64_t> daysLateAt(std::size_t number) const {
        return daysLateOf(record_, number, decided_, rules_);
    }

    bool isLate(std::size_t number) const {
        return number > 0 && daysLateAt(number).value_or(attempt(number).markedLate ? 1 : 0) > 0;
    }

    std::string titleOf(std::size_t number) const {
        const std::optional<Timestamp>& time = attempt(number).time;
        const std::string by =
            student_.teamDiffers ? " by " + attempt(number).sender.identity.name : "";
        return format("attempt {}{}{}", number, by, time ? " (" + toString(*time) + ")" : "");
    }

    void addProblem(const ProblemResult& unanswered) {
        const auto index = versionAt(record_, unanswered.id, chosen_);
        const Version* version = index ? &record_.versions[*index] : nullptr;
        used_.push_back(version);
        ProblemResult& problem = result_.problems.emplace_back(
            version != nullptr && !version->isOutdated ? version->marks.value_or(unanswered)
                                                       : unanswered);
        if (version == nullptr) return;
        if (version->isOutdated) {
            problem.obstacle = "not graded by the current checks yet";
            for (CriterionResult& criterion : problem.criteria)
                criterion.failure = {.message = problem.obstacle};
            result_.withheld.push_back({DoubtKind::NotRegraded, {problem.id}});
        } else if (!version->marks) {
            result_.withheld.push_back(
                {DoubtKind::UngradedAttempt, {std::to_string(version->attempt)}});
        }
        problem.sources = version->files;
        if (student_.attempts.size() > 1) problem.attempt = version->attempt;
        if (const Version* own = ownAnswerAt(record_, unanswered.id, chosen_))
            handedIn_ = std::max(handedIn_, own->attempt);
    }

    // A correction is as late as the upload that it stands for, though no answer was found in that.
    void dateTheCorrection() {
        const auto [upload, isSure] = decided_.correctedUpload;
        if (upload <= handedIn_) return;
        // Had the answer been recognised, the earlier work might have counted without it.
        const bool hasRival = handedIn_ > 0 && rules_.late &&
                              (isPassedOver(upload) || attempt(upload).origin == Origin::Commit ||
                               rules_.late->attempt == AttemptRule::Best);
        const bool isSettled = (isSure && !hasRival) || decided_.countFor(upload) != nullptr;
        const Attempt& made = attempt(upload);
        const auto days = daysLateAt(upload);
        const bool mayCost =
            days ? *days > daysLateAt(handedIn_).value_or(0)
                 : made.markedLate || made.arrivedLate || made.sender.lms == Lms::Moodle;
        latenessIsUnclear_ = !isSettled && mayCost;
        if (isSettled || handedIn_ == 0) handedIn_ = upload;
    }

    Doubts correctionsForOtherWork(std::size_t number) const {
        Doubts doubts;
        for (const auto& [problem, replaced] : decided_.corrected) {
            const std::string own = hashToMark(ownAnswerAt(record_, problem, number));
            if (own != replaced)
                doubts.push_back({DoubtKind::CorrectionForOtherWork, {problem, own}});
        }
        return doubts;
    }

    // After lateness, and with full marks for whatever is still to be marked by hand.
    Rational scoreAtMost(Result result) const {
        for (ProblemResult& problem : result.problems) {
            for (CriterionResult& criterion : problem.criteria) {
                if (criterion.status == Status::Manual) criterion.score = criterion.maxScore;
            }
        }
        result.addUp();
        if (rules_.late) applyLatePenalty(*rules_.late, daysLateAt(handedIn_).value_or(0), result);
        return result.score;
    }

    // Gives full marks for what has not been graded, and tells why it has not.
    Doubts assumeFullMarks() {
        Doubts reasons = result_.withheld;
        for (const std::string& error : result_.errors())
            reasons.push_back({DoubtKind::GraderFailed, {shorten(error, 300)}});
        for (std::size_t index = 0; index < used_.size(); ++index) {
            const Version* version = used_[index];
            const bool isUngraded = version != nullptr && (!version->marks || version->isOutdated);
            for (CriterionResult& criterion : result_.problems[index].criteria) {
                if (isUngraded || criterion.status == Status::Error)
                    criterion.score = criterion.maxScore;
            }
        }
        return reasons;
    }

    // Why this attempt may yet prove better than the one that counts.
    Doubts challenge(const Finisher& counted, StudentHistory history) && {
        Doubts ungraded = assumeFullMarks();
        applyMarks(result_, record_, used_, manifest_, decided_);
        applyGivenMarks(result_, used_, decided_, rules_, history);
        if (scoreAtMost(result_) <= counted.scoreAtMost(counted.result_)) return {};
        if (!ungraded.empty()) return ungraded;
        return {{DoubtKind::UnmarkedAttempt,
                 {idOf(attempt(chosen_)), idOf(attempt(counted.chosen_))},
                 "",
                 {std::to_string(chosen_)}}};
    }

    void doubtTheChoice(const StudentHistory& history) {
        // Corrected files are laid over every attempt, even one that does not count.
        for (const std::size_t number : {chosen_, student_.attempts.size()}) {
            for (const Doubt& doubt : correctionsForOtherWork(number)) addOnce(doubts_, doubt);
        }
        Doubts better;  // The latest is enough to look at.
        for (const std::size_t number : eligibleAttempts(record_, decided_, rules_)) {
            if (number == chosen_ || !correctionsForOtherWork(number).empty()) continue;
            for (const Doubt& reason :
                 Finisher(record_, manifest_, given_, number).challenge(*this, history)) {
                if (reason.kind == DoubtKind::UnmarkedAttempt)
                    better = {reason};
                else
                    addOnce(result_.withheld, reason);
            }
        }
        append(doubts_, better);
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
            doubts_.push_back({DoubtKind::TeamChanged});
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
            for (const Doubt& flag : attempt(number).flags) addOnce(result_.flags, flag);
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

    bool isPassedOver(std::size_t number) const {
        return rules_.late && isPastCutoff(*rules_.late, daysLateAt(number).value_or(0));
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

    // Such a file may hold a right answer that the compiler never saw.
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
            // Work that has gone may have counted in place of this.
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
        } else if (costs && attempt(handedIn_).sender.lms == Lms::Moodle &&
                   (attempt(handedIn_).added || manifest_.gradebook.worksheet)) {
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
};

}  // namespace

std::size_t attemptThatCounts(const Record& record, const Manifest& manifest,
                              const Decisions& decided) {
    const std::vector<std::size_t> attempts = eligibleAttempts(record, decided, manifest.rules);
    const auto merit = [&](std::size_t attempt) {
        return Finisher(record, manifest, decided, attempt).merit();
    };
    return attempts.size() == 1 ? attempts[0] : *std::ranges::max_element(attempts, {}, merit);
}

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
