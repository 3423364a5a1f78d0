#pragma once

#include "util/text.hpp"

namespace assay {

/// Each has a name and a wording in doubt.cpp. The name is stored, so it must never change.
enum class DoubtKind {
    Other,  ///< a stored sentence of no known kind, which is its subject

    // Which files are the answer
    RivalFiles,
    DefinedTwice,
    PossibleResubmission,
    TooManyFiles,
    UnrecognisedFiles,
    UnreadFile,
    UnreadAnswer,
    NulBytes,
    FileNotKept,
    UnreadableClone,

    // One answer's marks
    UsesForbidden,
    UncheckedForForbidden,
    ForbiddenInConstant,
    ReadsReference,
    Unbuilt,
    PartlyUnbuilt,
    UnportableStatement,
    SetupInMain,
    UnclearBound,
    RejectedBound,
    CountEvasion,
    ImplausibleCount,
    UntrustedCount,
    DisarmedAssertions,
    Tampering,
    ReachedGrader,
    RefusedBySandbox,
    AbsentModule,
    UnreportedTests,
    RacesUnchecked,
    OnlyOrderDiffers,
    TakesLeeway,
    RefusesGeneratedInput,
    CostlyCalls,
    SkippedCases,
    OutOfTime,
    GraderFailed,
    RegradeFailed,
    NotRegraded,

    // Whose the work is
    NotOnRoster,
    UnclearOwner,
    Anonymous,
    NotInMetadata,
    Namesake,
    PossibleTeam,
    PossibleMoodleTeam,
    MismatchedMoodleTeam,
    TeamDiffers,
    FilesChangedOwner,

    // A missing student's zero
    HandedInNothing,
    UnmatchedWork,
    GroupHandedIn,
    MayBeInMoodleTeam,
    LeftTeam,
    TeamChanged,
    NotDownloaded,
    UnknownInLms,
    ExtensionRunning,
    NoEarlierRun,

    // Attempts and lateness
    KeptWork,
    KeptAttempt,
    AttemptNotInDownload,
    MayBeOlderWork,
    UngradedAttempt,
    UngradedCorrection,
    UngradedCommit,
    NoSuchAttempt,
    ChosenAttemptGone,
    DaysLateForOtherWork,
    CorrectionForOtherWork,
    CorrectionMayBeLate,
    DaysLateOvertaken,
    UnmarkedAttempt,
    LaterHandIn,
    PastCutoff,
    LastAttemptPastCutoff,
    LateCommits,
    EarlierAttemptOnTime,
    LateByUnknownTime,
    LateClone,
    ArrivedLate,
    LateAtNoCost,
    UnreadableTime,
    NoTimeInWorksheet,
    NoTimeInDownload,
    NoTimeInGradescope,

    // Marks and decisions made by hand
    AwaitsMarking,
    OutdatedOverride,
    DecidedForOtherTeam,
    OutdatedMarks,
    CommentLeftOut,
    ProblemGone,
    CriterionGone,
    DeductionGone,
    PointsAboveMaximum,
    MaximumChanged,
    AdjustedAboveMaximum,
    MarkersDisagree,
    MarkersOverlap,
    OverruledAdjustment,
    OverruledPoints,
    OverruledExtension,
    OverruledDaysLate,
    OverruledExcusal,
    OverruledAttempt,
    OverruledComment,
    OverruledAcceptance,
    AroseAfterConfirming,

    // What the LMS has, or will do
    MarkInLms,
    ExcusedInLms,
    CannotExcuse,
    NoIdForLms,
    LockedInMoodle,
    CappedInMoodle,
    NeedsCanExceed,
    TeamMarksDiffer,
    MayReplaceTeamMark,
};

Strings namesOf(DoubtKind tag);

/// Something that a person should look at. As a flag it only says so; it may also withhold a mark.
/// It is known by its kind and subject, so its sentence can change and undo nobody's decision.
struct Doubt {
    DoubtKind kind = DoubtKind::Other;
    Strings subject;      ///< the names and numbers that tell it from others of its kind
    std::string problem;  ///< set where it is listed away from the problem that raised it
    Strings details;      ///< words for its sentence, which may change like the rest of it

    std::string sentence() const;
    /// Twelve hex digits, the same for equal doubts.
    std::string id() const;
    bool operator==(const Doubt& other) const;

    void describe(auto& field) {
        field("kind", kind);
        field.ifSet("subject", subject);
        field.ifSet("problem", problem);
        field.ifSet("details", details);
    }
};

using Doubts = std::vector<Doubt>;

Strings sentencesOf(const Doubts& doubts);

/// In JSON, `key` has the sentences and `key_typed` the doubts. A sentence that comes alone is read
/// as a doubt of the kind `Other`.
void describeDoubts(auto& field, const std::string& key, Doubts& doubts) {
    Strings sentences = sentencesOf(doubts);
    field.ifSet(key.c_str(), sentences);
    field.ifSet((key + "_typed").c_str(), doubts);
    if (!doubts.empty()) return;
    for (const std::string& sentence : sentences) doubts.push_back({DoubtKind::Other, {sentence}});
}

}  // namespace assay
