#include "course/migration/old_doubts.hpp"

#include "util/pattern.hpp"

namespace assay {
namespace {

struct OldWording {
    DoubtKind kind;
    const char* text;
};

// Earlier releases stored these sentences, so they must never change. The first that fits counts.
const std::vector<OldWording>& oldWordings() {
    using enum DoubtKind;
    static const std::vector<OldWording> wordings = {
        {RivalFiles, "{} was graded, but {} could be the answer too"},
        {TooManyFiles, "only the first {} files were used"},
        {UnrecognisedFiles, "a file is missing, and these were not recognised: {}"},
        {UnreadAnswer, "an answer may be in a file that could not be read"},
        {NulBytes,
         "{} holds NUL bytes, as UTF-16 with no byte order mark does; save it as UTF-8, and name "
         "it with `submission`"},
        {FileNotKept,
         "{} could not be kept in sources/, as it is unreadable or past the limit of 256 MiB"},
        {UnreadableClone, "the clone's history {}, so its working files were graded"},
        {Unbuilt, "gets no points, because it does not compile"},
        {Unbuilt, "gets no points, because the checks cannot call it"},
        {PartlyUnbuilt, "some of the code does not compile, but no check needs that part"},
        {UnportableStatement,
         "is right but for a statement that does not compile; it may on the student's system"},
        {SetupInMain, "may fail only because main, which sets up {}, is not run"},
        {UnclearBound,
         "the stated running time is unclear: {} on line {} got the points, but line {} says {}"},
        {CountEvasion,
         "method points withheld: {}:{} uses '{}', which can switch the step count off"},
        {ImplausibleCount,
         "method points withheld: the step count cannot be squared with the processor time"},
        {UntrustedCount, "the grader doubts its step count in {}"},
        {DisarmedAssertions, "the code keeps the suite's assertions from failing"},
        {Tampering, "the code disarms the tests of {}"},
        {CostlyCalls, "some cases did not run, as its calls are so costly"},
        {SkippedCases,
         "a skipped case could show a mistake in {}; to run them all, put `step_surplus: "
         "unlimited` under the rubric's `limits`"},
        {GraderFailed, "the grader failed: {}"},
        {RegradeFailed, "the regrade failed, so this mark is from an earlier run"},
        {NotRegraded, "{} has changed, but keeps its earlier marks; grade it again"},
        {NotOnRoster, "not on the roster"},
        {UnclearOwner, "the roster cannot tell whose this is"},
        {Anonymous, "handed in anonymously, so there is no id to import by"},
        {NotInMetadata, "{} does not say whose this is"},
        {Namesake, "another student has the same name; they were kept apart"},
        {PossibleTeam, "handed in as '{}', which may be a team; list its members with --groups"},
        {PossibleMoodleTeam,
         "may be a team, whose number Moodle would take for a student's; give the grading "
         "worksheet with --roster"},
        {MismatchedMoodleTeam,
         "release 1.0 could give a Moodle team's mark to the wrong student; grade the download "
         "again"},
        {TeamDiffers, "members of the team handed in different work; choose with `attempt`"},
        {FilesChangedOwner, "the same files are now in the download as somebody else's"},
        {HandedInNothing, "handed in nothing"},
        {UnmatchedWork, "may have handed in under a name that the roster does not match"},
        {GroupHandedIn,
         "others in their group handed in; if groups are not teams, remove that column from the "
         "roster"},
        {LeftTeam, "was graded with the team {} in an earlier run, but has no work now"},
        {NotDownloaded, "{} has a hand-in of theirs that is not in the download"},
        {UnknownInLms,
         "may be excused or marked in {}; give an export that has this assignment, with --roster "
         "and --column"},
        {ExtensionRunning, "their extension has not run out"},
        {NoEarlierRun, "--add found no earlier run in this folder, so their work may be elsewhere"},
        {KeptWork, "not in this download, so their work from an earlier run was kept"},
        {KeptAttempt,
         "an earlier attempt is not in this download, and was kept from an earlier run"},
        {UngradedAttempt, "attempt {} has not been graded; run `assay grade` with these overrides"},
        {UngradedCorrection,
         "the corrected submission has not been graded; run `assay grade` with these overrides"},
        {NoSuchAttempt, "there is no attempt {}; correct the overrides"},
        {LaterHandIn,
         "Moodle has a later hand-in of theirs ({}), and the download has no new files"},
        {PastCutoff, "handed in after the cut-off"},
        {LastAttemptPastCutoff,
         "the last attempt came after the cut-off, so an earlier one was graded"},
        {LateCommits, "commits after the due time were not graded"},
        {EarlierAttemptOnTime,
         "the graded attempt is late, but the earlier attempt {} was on time"},
        {LateByUnknownTime,
         "marked late, but the download does not say by how much; set `days_late`"},
        {LateAtNoCost,
         "marked late, but the download does not say by how much; nothing was taken off"},
        {UnreadableTime,
         "the worksheet's time, {}, cannot be read for sure; download it again, or set "
         "`days_late`"},
        {NoTimeInWorksheet,
         "no worksheet dates this work; give a fresh one with --roster, or set `days_late`"},
        {NoTimeInDownload,
         "the download gives no time, so lateness is unknown; nothing was taken off"},
        {NoTimeInGradescope, "Gradescope gave no usable times, so no late penalty was applied"},
        {AwaitsMarking, "{} is waiting to be marked by hand"},
        {OutdatedOverride,
         "the answer has changed since {} was marked by hand; change that mark, or keep it by "
         "adding `for: {}`"},
        {OutdatedMarks,
         "the answer to {} has changed since it was marked by hand, so those marks do not count "
         "for this one ({})"},
        {CriterionGone, "{} was marked by hand, but is no longer in the rubric"},
        {DeductionGone, "the deduction {} of {} exists no more, so it takes nothing off"},
        {PointsAboveMaximum, "{} was given {}, but is worth {}, so it gets no more than that"},
        {AdjustedAboveMaximum, "an adjustment takes the mark above the maximum of {}"},
        {MarkersDisagree, "markers disagree: {} gave {}, and {} gave {}, which counts"},
        {MarkersOverlap,
         "markers disagree: {} gave {}, and {} gave {}; both count, until it is marked again"},
        {OverruledAdjustment, "the overrides file wins with {} for “{}”, over {} from the review"},
        {OverruledPoints, "the overrides file wins with {} for {}, over {} from the review"},
        {OverruledExtension,
         "the overrides file wins with an extension to {}, over an extension to {} from the "
         "review"},
        {OverruledDaysLate, "the overrides file wins with {} late, over {} late from the review"},
        {OverruledExcusal,
         "the overrides file wins with not excused, over excused from the review"},
        {OverruledAttempt,
         "the overrides file wins with attempt {}, over attempt {} from the review"},
        {OverruledComment,
         "the overrides file wins with its comment, over the one from the review"},
        {OverruledAcceptance, "the overrides file wins with `confirmed: false`, over the review"},
        {AroseAfterConfirming,
         "this arose after you confirmed the mark; to confirm it again, add `for: {}`"},
        {MarkInLms, "{} already has the mark {}, which is left as it is"},
        {ExcusedInLms, "already excused in {}"},
        {CannotExcuse, "a file cannot excuse anyone in {}; do that there"},
        {NoIdForLms, "left out of the import file, for want of an id that {} knows"},
        {LockedInMoodle,
         "Moodle will skip this mark, as the grade is locked or overridden in its gradebook"},
        {CappedInMoodle, "Moodle takes no mark above the maximum, so it gets the maximum"},
        {NeedsCanExceed, "the mark is above the maximum, so the grade item needs Can Exceed"},
        {TeamMarksDiffer,
         "team-mates' marks differ; set Canvas to grade each student individually, or it gives all "
         "of them one"},
        {MayReplaceTeamMark,
         "Canvas may give this mark to a team-mate too, in place of the one that they have; set it "
         "to grade each student individually, and confirm"},
    };
    return wordings;
}

// As `Change::setting`, from the words in which a change was described.
std::string settingFromWords(const std::string& words) {
    static const std::vector<std::pair<const char*, Pattern>> forms = {
        {"none", Pattern("took back .*")},
        {"points full", Pattern(R"(full marks for (\S+))")},
        {"points", Pattern(R"((\S+) for (\S+))")},
        {"deduction", Pattern(R"(the deduction (\S+) in (\S+))")},
        {"definition", Pattern(R"(the deduction “(.*)” at (?:−)?(\S+))")},
        {"comment", Pattern("the comment “(.*)”(?: on .*)?")},
        {"excuse", Pattern("excused")},
        {"extension", Pattern("an extension to (.*)")},
        {"days_late", Pattern(R"((\d+) days? late)")},
        {"attempt", Pattern(R"(attempt (\d+))")}};
    for (const auto& [kind, form] : forms) {
        Match match = form.fullMatch(words);
        if (!match) continue;
        match.groups[0] = kind;
        return join(match.groups, " ");
    }
    return words;
}

Doubt doubtWithParts(DoubtKind kind, const Strings& parts, const std::string& problem) {
    if (kind != DoubtKind::MarkersDisagree && kind != DoubtKind::MarkersOverlap)
        return {kind, parts, problem};
    return {kind,
            {parts[0], settingFromWords(parts[1]), parts[2], settingFromWords(parts[3])},
            problem,
            {parts[1], parts[3]}};
}

std::optional<Doubt> recogniseSentence(const std::string& sentence, const std::string& problem) {
    static const std::vector<Pattern> patterns = [] {
        std::vector<Pattern> compiled;
        for (const OldWording& wording : oldWordings()) {
            Strings pieces = split(wording.text, "{}");
            for (std::string& piece : pieces) piece = Pattern::literal(piece);
            compiled.emplace_back("(?s)" + join(pieces, "(.*?)"));
        }
        return compiled;
    }();
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        if (const Match match = patterns[index].fullMatch(sentence))
            return doubtWithParts(oldWordings()[index].kind,
                                  Strings(match.groups.begin() + 1, match.groups.end()), problem);
    }
    return std::nullopt;
}

void migrateList(Doubts& doubts) {
    for (Doubt& doubt : doubts) {
        if (doubt.kind == DoubtKind::Other) doubt = doubtFromSentence(doubt.sentence());
    }
}

void migrateStudent(Student& student) {
    migrateList(student.flags);
    migrateList(student.doubts);
    for (Attempt& attempt : student.attempts) {
        migrateList(attempt.flags);
        migrateList(attempt.refusals);
    }
}

}  // namespace

Doubt doubtFromSentence(const std::string& sentence) {
    static const Pattern ofProblem(R"((?s)([^\s:]+): (.*))");
    if (const Match parts = ofProblem.fullMatch(sentence)) {
        if (auto doubt = recogniseSentence(parts[2], parts[1])) return std::move(*doubt);
    }
    if (auto doubt = recogniseSentence(sentence, "")) return std::move(*doubt);
    static const Pattern refusal(
        "(?s)(.+?) ((?:cannot be (?:read|unpacked)|is a link|"
        "(?:is larger than|is past|holds more than|unpacks to more than) the limit).*)");
    if (const Match parts = refusal.fullMatch(sentence))
        return {DoubtKind::UnreadFile, {parts[1]}, "", {parts[2]}};
    return {DoubtKind::Other, {sentence}};
}

void migrateDoubts(Record& record) {
    migrateStudent(record.student);
    for (Version& version : record.versions) {
        if (version.marks) migrateList(version.marks->flags);
    }
}

void migrateDoubts(Manifest& manifest) {
    for (Student& student : manifest.absent) migrateStudent(student);
    for (StudentHistory& history : manifest.history) {
        migrateList(history.doubts);
        migrateList(history.exportFlags);
    }
}

}  // namespace assay
