#include "model/doubt.hpp"

#include <array>

#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

struct DoubtRow {
    DoubtKind kind;
    const char* name;
    const char* wording;  ///< a format, of the subject's parts and then the details
};

constexpr auto doubtRows = [] {
    using enum DoubtKind;
    return std::to_array<DoubtRow>({
        {Other, "other", "{}"},
        {RivalFiles, "rival-files", "{} was graded, but {} could be the answer too"},
        {DefinedTwice, "defined-twice", "the {} of {} was graded, but it is in {} too"},
        {PossibleResubmission, "possible-resubmission",
         "{} was taken for a new file, but may be meant to replace {}"},
        {TooManyFiles, "too-many-files", "only the first {} files were used"},
        {UnrecognisedFiles, "unrecognised-files",
         "a file is missing, and these were not recognised: {}"},
        {UnreadFile, "unread-file", "{} {}"},
        {UnreadAnswer, "unread-answer", "an answer may be in a file that could not be read"},
        {NulBytes, "nul-bytes",
         "{} holds NUL bytes, as UTF-16 with no byte order mark does; save it as UTF-8, and name "
         "it with `submission`"},
        {FileNotKept, "file-not-kept",
         "{} could not be kept in sources/, as it is unreadable or past the limit of 256 MiB"},
        {UnreadableClone, "unreadable-clone",
         "the clone's history {}, so its working files were graded"},
        {UsesForbidden, "uses-forbidden", "gets no points, because of {}:{}: {}"},
        {UncheckedForForbidden, "unchecked-for-forbidden",
         "{} could not be searched for what the problem forbids"},
        {ForbiddenInConstant, "forbidden-in-constant",
         "lost nothing for {}:{}, where a call seems to be worked out as it compiles, but {}"},
        {ReadsReference, "reads-reference",
         "has a file copied in as it is built, which may be an attempt to see the reference"},
        {Unbuilt, "unbuilt",
         "gets no points, because it does not compile or the checks cannot call it"},
        {PartlyUnbuilt, "partly-unbuilt",
         "some of the code does not compile, but no check needs that part"},
        {UnportableStatement, "unportable-statement",
         "is right but for a statement that does not compile; it may on the student's system"},
        {SetupInMain, "setup-in-main", "may fail only because main, which sets up {}, is not run"},
        {UnclearBound, "unclear-bound",
         "the stated running time is unclear: {} on line {} got the points, but line {} says {}"},
        {RejectedBound, "rejected-bound",
         "the stated running time got no points; check that the comment at {}:{} was not misread"},
        {CountEvasion, "count-evasion",
         "method points withheld: {}:{} uses '{}', which can switch the step count off"},
        {ImplausibleCount, "implausible-count",
         "method points withheld: the step count cannot be squared with the processor time"},
        {UntrustedCount, "untrusted-count", "the grader doubts its step count in {}"},
        {DisarmedAssertions, "disarmed-assertions",
         "the code keeps the suite's assertions from failing"},
        {Tampering, "tampering", "the code disarms the tests of {}"},
        {ReachedGrader, "reached-grader", "the code tries to use the grader's own functions"},
        {RefusedBySandbox, "refused-by-sandbox",
         "may fail only because the sandbox does not let it {1}"},
        {AbsentModule, "absent-module",
         "fails for want of the Python module {}, which is not installed here"},
        {UnreportedTests, "unreported-tests",
         "the command '{}' stopped early, and the tests that it did not reach count as failed"},
        {RacesUnchecked, "races-unchecked",
         "starts threads, but ThreadSanitizer could not tell whether it has a data race"},
        {OnlyOrderDiffers, "only-order-differs",
         "{} always gives the reference's elements, and fails only for their order; if any order "
         "is right, list it under `any_order`"},
        {TakesLeeway, "takes-leeway",
         "{} passes, but {}; to allow or forbid that, say so in its comment in reference/"},
        {RefusesGeneratedInput, "refuses-generated-input",
         "seems to refuse a generated input as invalid; if the task rules it out, narrow `input` "
         "in the rubric"},
        {CostlyCalls, "costly-calls", "some cases did not run, as its calls are so costly"},
        {SkippedCases, "skipped-cases",
         "a skipped case could show a mistake in {}; to run them all, put `step_surplus: "
         "unlimited` under the rubric's `limits`"},
        {OutOfTime, "out-of-time",
         "the time ran out before all was checked, so the mark may be too low"},
        {GraderFailed, "grader-failed", "the grader failed: {}"},
        {RegradeFailed, "regrade-failed",
         "the regrade failed, so this mark is from an earlier run"},
        {NotRegraded, "not-regraded",
         "the marks for {} are not by its current checks; grade it again"},
        {NotOnRoster, "not-on-roster", "not on the roster"},
        {UnclearOwner, "unclear-owner", "the roster cannot tell whose this is"},
        {Anonymous, "anonymous", "handed in anonymously, so there is no id to import by"},
        {NotInMetadata, "not-in-metadata", "{} does not say whose this is"},
        {Namesake, "namesake", "another student has the same name; they were kept apart"},
        {PossibleTeam, "possible-team",
         "handed in as '{}', which may be a team; list its members with --groups"},
        {PossibleMoodleTeam, "possible-moodle-team",
         "may be a team, whose number Moodle would take for a student's; give the grading "
         "worksheet with --roster"},
        {MismatchedMoodleTeam, "mismatched-moodle-team",
         "release 1.0 could give a Moodle team's mark to the wrong student; grade the download "
         "again"},
        {TeamDiffers, "team-differs",
         "members of the team handed in different work; choose with `attempt`"},
        {FilesChangedOwner, "files-changed-owner",
         "the same files are now in the download as somebody else's"},
        {HandedInNothing, "handed-in-nothing", "handed in nothing"},
        {UnmatchedWork, "unmatched-work",
         "may have handed in under a name that the roster does not match"},
        {GroupHandedIn, "group-handed-in",
         "others in their group handed in; if groups are not teams, remove that column from the "
         "roster"},
        {MayBeInMoodleTeam, "may-be-in-moodle-team",
         "may be in a team that handed in; give the grading worksheet with --roster, or add "
         "--individual"},
        {LeftTeam, "left-team",
         "was graded with the team {} in an earlier run, but has no work now"},
        {TeamChanged, "team-changed",
         "their team changed after work was handed in; check that the attempts which count are the "
         "right ones"},
        {NotDownloaded, "not-downloaded", "{} has a hand-in of theirs that is not in the download"},
        {UnknownInLms, "unknown-in-lms",
         "may be excused or marked in {}; give an export that has this assignment, with --roster "
         "and --column"},
        {ExtensionRunning, "extension-running", "their extension has not run out"},
        {NoEarlierRun, "no-earlier-run",
         "--add found no earlier run in this folder, so their work may be elsewhere"},
        {KeptWork, "kept-work", "not in this download, so their work from an earlier run was kept"},
        {KeptAttempt, "kept-attempt",
         "an earlier attempt is not in this download, and was kept from an earlier run"},
        {AttemptNotInDownload, "attempt-not-in-download",
         "the download lacks work that an earlier run graded; give a newer one, choose with "
         "`attempt`, or confirm that it still counts"},
        {MayBeOlderWork, "may-be-older-work",
         "their last attempt has no date, and came in a download that brought back replaced work, "
         "so it may be the older; choose with `attempt`, or confirm that it counts"},
        {UngradedAttempt, "ungraded-attempt",
         "attempt {} has not been graded; run `assay grade` with these overrides"},
        {UngradedCorrection, "ungraded-correction",
         "the corrected submission has not been graded; run `assay grade` with these overrides"},
        {UngradedCommit, "ungraded-commit",
         "their due time has moved, so another commit counts; run `assay grade` on the clones "
         "again"},
        {NoSuchAttempt, "no-such-attempt", "there is no attempt {}; correct the overrides"},
        {ChosenAttemptGone, "chosen-attempt-gone",
         "the attempt that was chosen is no longer among their work; choose again, in the review "
         "or with `attempt: {{number: {2}, for: {1}}}`"},
        {DaysLateForOtherWork, "days-late-for-other-work",
         "the days late were set for other work than now counts; set them again, in the review or "
         "with `days_late: {{days: {}, for: {}}}`"},
        {CorrectionForOtherWork, "correction-for-other-work",
         "they have another answer to {} than the one that the corrected files replaced; remove "
         "`submission`, or confirm that those files still count"},
        {CorrectionMayBeLate, "correction-may-be-late",
         "the corrected files may stand for the late attempt {1}; say how late they are, in the "
         "review or with `days_late: {{days: N, for: {0}}}`"},
        {DaysLateOvertaken, "days-late-overtaken",
         "counted as {2} late, but their due time has moved to {3}; change or remove `days_late`, "
         "or confirm"},
        {UnmarkedAttempt, "unmarked-attempt",
         "with the marks given by hand, attempt {2} could be better; choose it with `attempt`, or "
         "confirm"},
        {LaterHandIn, "later-hand-in",
         "Moodle has a later hand-in of theirs ({}), and the download has no new files"},
        {PastCutoff, "past-cutoff", "handed in after the cut-off"},
        {LastAttemptPastCutoff, "last-attempt-past-cutoff",
         "the last attempt came after the cut-off, so an earlier one was graded"},
        {LateCommits, "late-commits", "commits after the due time were not graded"},
        {EarlierAttemptOnTime, "earlier-attempt-on-time",
         "the graded attempt is late, but the earlier attempt {} was on time"},
        {LateByUnknownTime, "late-by-unknown-time",
         "marked late, but the download does not say by how much; set `days_late`"},
        {LateClone, "late-clone",
         "the clone's newest commit ({}) is after the due time; grade with --at-due-time, or set "
         "`days_late`"},
        {ArrivedLate, "arrived-late",
         "this work has no date, and came in a later run, after the due time; set `days_late`"},
        {LateAtNoCost, "late-at-no-cost",
         "marked late, but the download does not say by how much; nothing was taken off"},
        {UnreadableTime, "unreadable-time",
         "the worksheet's time, {}, cannot be read for sure; download it again, or set "
         "`days_late`"},
        {NoTimeInWorksheet, "no-time-in-worksheet",
         "no worksheet dates this work, so it may be late, or older than their other work; give a "
         "fresh one with --roster, or set `days_late` or `attempt`"},
        {NoTimeInDownload, "no-time-in-download",
         "the download gives no time, so lateness is unknown; nothing was taken off"},
        {NoTimeInGradescope, "no-time-in-gradescope",
         "Gradescope gave no usable times, so no late penalty was applied"},
        {AwaitsMarking, "awaits-marking", "{} is waiting to be marked by hand"},
        {OutdatedOverride, "outdated-override",
         "the answer has changed since {} was marked by hand; change that mark, or keep it by "
         "adding `for: {}`"},
        {DecidedForOtherTeam, "decided-for-other-team",
         "their overrides are about the work of the team {}, which they have left; write those "
         "under the team's name"},
        {OutdatedMarks, "outdated-marks",
         "the answer to {} has changed since it was marked by hand, so those marks do not count "
         "for this one ({})"},
        {CommentLeftOut, "comment-left-out",
         "the comment on {} is left out of the feedback, as that code has changed"},
        {ProblemGone, "problem-gone",
         "{} is no longer in the rubric, but its adjustments and comments still count; remove "
         "them, or accept"},
        {CriterionGone, "criterion-gone", "{} was marked by hand, but is no longer in the rubric"},
        {DeductionGone, "deduction-gone",
         "the deduction {} of {} exists no more, so it takes nothing off"},
        {PointsAboveMaximum, "points-above-maximum",
         "{} was given {}, but is worth {}, so it gets no more than that"},
        {MaximumChanged, "maximum-changed",
         "{} was given {} out of {}, but is now worth {}; mark it again, or confirm"},
        {AdjustedAboveMaximum, "adjusted-above-maximum",
         "an adjustment takes the mark above the maximum of {}"},
        {MarkersDisagree, "markers-disagree",
         "markers disagree: {0} gave {4}, and {2} gave {5}, which counts"},
        {MarkersOverlap, "markers-overlap",
         "markers disagree: {0} gave {4}, and {2} gave {5}; both count, until it is marked again"},
        {OverruledAdjustment, "overruled-adjustment",
         "the overrides file wins with {} for “{}”, over {} from the review"},
        {OverruledPoints, "overruled-points",
         "the overrides file wins with {} for {}, over {} from the review"},
        {OverruledExtension, "overruled-extension",
         "the overrides file wins with an extension to {}, over an extension to {} from the "
         "review"},
        {OverruledDaysLate, "overruled-days-late",
         "the overrides file wins with {} late, over {} late from the review"},
        {OverruledExcusal, "overruled-excusal",
         "the overrides file wins with not excused, over excused from the review"},
        {OverruledAttempt, "overruled-attempt",
         "the overrides file wins with attempt {}, over attempt {} from the review"},
        {OverruledComment, "overruled-comment",
         "the overrides file wins with its comment, over the one from the review"},
        {OverruledAcceptance, "overruled-acceptance",
         "the overrides file wins with `confirmed: false`, over the review"},
        {AroseAfterConfirming, "arose-after-confirming",
         "this arose after you confirmed the mark; to confirm it again, add `for: {}`"},
        {MarkInLms, "mark-in-lms", "{} already has the mark {}, which is left as it is"},
        {ExcusedInLms, "excused-in-lms", "already excused in {}"},
        {CannotExcuse, "cannot-excuse", "a file cannot excuse anyone in {}; do that there"},
        {NoIdForLms, "no-id-for-lms",
         "left out of the import file, for want of an id that {} knows"},
        {LockedInMoodle, "locked-in-moodle",
         "Moodle will skip this mark, as the grade is locked or overridden in its gradebook"},
        {CappedInMoodle, "capped-in-moodle",
         "Moodle takes no mark above the maximum, so it gets the maximum"},
        {NeedsCanExceed, "needs-can-exceed",
         "the mark is above the maximum, so the grade item needs Can Exceed"},
        {TeamMarksDiffer, "team-marks-differ",
         "team-mates' marks differ; set Canvas to grade each student individually, or it gives all "
         "of them one"},
        {MayReplaceTeamMark, "may-replace-team-mark",
         "Canvas may give this mark to a team-mate too, in place of the one that they have; set it "
         "to grade each student individually, and confirm"},
    });
}();

static_assert(
    [] {
        for (std::size_t index = 0; index < doubtRows.size(); ++index) {
            if (doubtRows[index].kind != static_cast<DoubtKind>(index)) return false;
        }
        return true;
    }(),
    "the rows must be in the order of the kinds");

const DoubtRow& rowOfDoubt(DoubtKind kind) { return doubtRows.at(static_cast<std::size_t>(kind)); }

}  // namespace

Strings namesOf(DoubtKind /*tag*/) {
    Strings names;
    for (const DoubtRow& row : doubtRows) names.emplace_back(row.name);
    return names;
}

std::string Doubt::sentence() const {
    Strings parts = subject;
    append(parts, details);
    parts.resize(6);  // No wording has more, and a stored subject may have fewer.
    return (problem.empty() ? "" : problem + ": ") + format(fmt::runtime(rowOfDoubt(kind).wording),
                                                            parts[0], parts[1], parts[2], parts[3],
                                                            parts[4], parts[5]);
}

std::string Doubt::id() const {
    Hasher hasher;
    hasher.add(rowOfDoubt(kind).name);
    // A message that was stored alone may have its problem in front.
    if (kind == DoubtKind::Other) return hasher.add(sentence()).hex().substr(0, 12);
    return hasher.add(problem).add(subject).hex().substr(0, 12);
}

bool Doubt::operator==(const Doubt& other) const {
    return kind == other.kind && id() == other.id();
}

Strings sentencesOf(const Doubts& doubts) {
    Strings sentences;
    for (const Doubt& doubt : doubts) sentences.push_back(doubt.sentence());
    return sentences;
}

}  // namespace assay
