#include <gtest/gtest.h>

#include "course/batches.hpp"
#include "course/export/gradebooks.hpp"
#include "course/finish_result.hpp"
#include "course/given_marks.hpp"
#include "course/marks/line_comments.hpp"
#include "course/same_assignment.hpp"
#include "course/scope.hpp"
#include "temporary_folder.hpp"
#include "util/enum_names.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

Timestamp noonOn(int day) { return makeTimestamp(2020, 3, day, 12, 0, 0).value(); }

ProblemResult problemWorthTen(const std::string& id, int score) {
    return {.id = id,
            .title = id,
            .criteria = {{.id = id + ".a",
                          .title = "A",
                          .status = Status::Partial,
                          .score = score,
                          .maxScore = 10}}};
}

/// Ann's term, with work due on 5 March at a point a day, up to three days.
class Term : public testing::Test {
protected:
    Term() {
        record.student.identity.key = "ann";
        manifest.rules.late = {
            .due = parseTimestamp("2020-03-05 23:59Z"), .penaltyPerDay = 1, .cutoffDays = 3};
        nameProblem("p");
    }

    void nameProblem(const std::string& id) {
        manifest.rules.criteria = {{id + ".a", 10}};
        manifest.rules.unanswered = {problemWorthTen(id, 0)};
        for (Version& version : record.versions) {
            version.problem = id;
            version.marks = problemWorthTen(id, 10);
        }
    }

    Attempt& handIn(int day, int score, const std::string& code = "") {
        const std::string text = code.empty() ? format("{} {}", day, score) : code;
        std::vector<Attempt>& attempts = record.student.attempts;
        const auto at = std::ranges::count_if(attempts, [&](const Attempt& one) {
            return stampOf(one) < noonOn(day).wallClock.count();
        });
        attempts.insert(attempts.begin() + at, {.time = noonOn(day), .hash = sha256(text)});
        record.versions.insert(record.versions.begin() + at, {"p",
                                                              0,
                                                              sha256(text).substr(0, 12),
                                                              problemWorthTen("p", score),
                                                              {{"p.c", "p.c", text}}});
        for (std::size_t index = 0; index < attempts.size(); ++index)
            record.versions[index].attempt = index + 1;
        return attempts[at];
    }

    void correct(int score) {
        Attempt& files = handIn(31, score);
        files.origin = Origin::Instructor;
        files.sender.label = written().submission = "resent";
    }

    /// An upload in which no answer is recognised.
    Attempt& upload(int day, const std::string& file) {
        return record.student.attempts.emplace_back(
            Attempt{.time = noonOn(day), .hash = sha256(file), .contents = {{file, file}}});
    }

    /// Corrected files for a second problem, with the code of any upload of second.c.
    void supply() {
        record.student.attempts.push_back({.sender = {.label = written().submission = "resent"},
                                           .origin = Origin::Instructor,
                                           .contents = {{"q.c", "second.c", true}}});
        manifest.rules.unanswered.push_back(problemWorthTen("q", 0));
        record.versions.push_back(
            {"q", record.student.attempts.size(), "resent", problemWorthTen("q", 10)});
    }

    bool isWithheldFor(const std::string& words) {
        return std::ranges::any_of(finish().withheld, [&](const Doubt& doubt) {
            return contains(doubt.sentence(), words);
        });
    }

    void dropWork() {
        const Record earlier = record;
        record = {{.identity = earlier.student.identity}};
        record.keepAnswersOf(earlier);
    }

    void mark(Change change) {
        change.id = std::to_string(manifest.marks.of("ann").all().size());
        if (!change.problem.empty()) change.answer = record.versions.back().hash;
        manifest.marks.students["ann"].add({change});
    }

    Override& written() { return manifest.overrides.students["ann"]; }
    Result finish() { return finishResult(record, manifest, history); }

    /// The mark, or the kind of the first reason to withhold it.
    std::string outcome() {
        const Result result = finish();
        return result.withheld.empty() ? result.score.decimal() : nameOf(result.withheld[0].kind);
    }

    Record record;
    Manifest manifest;
    StudentHistory history;
};

TEST_F(Term, AForgivenDayForgivesNoAttemptPastTheCutOff) {
    mark({.kind = ChangeKind::DaysLate, .answer = idOf(handIn(6, 5))});
    handIn(20, 10);
    EXPECT_EQ(outcome(), "5");
}

TEST_F(Term, DaysLateInTheOverridesAreForTheWorkThatWasShown) {
    handIn(6, 5);
    EXPECT_EQ(outcome(), "4");
    written().daysLate = 0;
    handIn(7, 10);
    EXPECT_EQ(outcome(), "days-late-for-other-work");
    EXPECT_EQ(finish().score, 8);
    written().daysLateFor = finish().withheld.at(0).subject.at(1);
    EXPECT_EQ(outcome(), "10");
}

TEST_F(Term, DaysLateAreNotPassedOnWhenTheirAttemptGoes) {
    handIn(6, 5);
    written().daysLate = 0;
    EXPECT_EQ(outcome(), "5");
    dropWork();
    handIn(8, 10);
    EXPECT_EQ(outcome(), "days-late-for-other-work");
    written().daysLate = 1;
    EXPECT_EQ(outcome(), "9");
}

TEST_F(Term, AChosenAttemptIsThatWorkWhateverItsNumber) {
    handIn(3, 5);
    handIn(4, 10);
    written().attempt = 1;
    EXPECT_EQ(outcome(), "5");
    handIn(2, 1);
    EXPECT_EQ(outcome(), "5");
    dropWork();
    handIn(4, 10);
    EXPECT_EQ(outcome(), "chosen-attempt-gone");
    written().attemptFor = finish().withheld.at(0).details.at(0);
    EXPECT_EQ(outcome(), "10");
}

TEST_F(Term, AnAttemptKeepsItsIdWhenAWorksheetDatesIt) {
    Attempt& attempt = handIn(3, 5);
    const auto time = std::exchange(attempt.time, std::nullopt);
    const std::string undated = idOf(attempt);
    attempt.time = time;
    const std::string dated = idOf(attempt);
    EXPECT_EQ(findAttempt({attempt}, undated), 1U);
    attempt.time = noonOn(9);
    EXPECT_EQ(findAttempt({attempt}, dated), std::nullopt);
}

TEST_F(Term, AnExtensionThatChangesTheCommitWithholdsTheMark) {
    handIn(4, 5).origin = Origin::Commit;
    Attempt& newest = handIn(12, 10);
    newest.origin = Origin::Commit;
    newest.readFrom = noonOn(4);
    newest.readUntil = noonOn(8);
    for (const auto& [day, expected] : {std::pair(7, "5"), {8, "ungraded-commit"}, {12, "10"}}) {
        written().extension = noonOn(day);
        EXPECT_EQ(outcome(), expected) << day;
    }
    written().extension.reset();
    manifest.rules.late.value().due = noonOn(3);
    EXPECT_EQ(outcome(), "ungraded-commit");
}

TEST_F(Term, NewDaysLateAreForTheLateWorkThatWasShownThoughItDidNotCount) {
    handIn(3, 2);
    handIn(10, 7);
    EXPECT_EQ(outcome(), "2");
    written().daysLate = 0;
    handIn(20, 10);
    EXPECT_EQ(outcome(), "7");
}

TEST_F(Term, AnExtensionNeverShortensTheTime) {
    handIn(5, 10);
    written().extension = noonOn(3);
    EXPECT_EQ(outcome(), "10");
    EXPECT_TRUE(finish().adjustments.empty());
}

TEST_F(Term, AnEarlierAttemptDoesNotQuietlyStandInForAForgivenOne) {
    handIn(3, 2);
    handIn(6, 10);
    written().daysLate = 0;
    EXPECT_EQ(outcome(), "10");
    dropWork();
    handIn(3, 2);
    EXPECT_EQ(outcome(), "days-late-for-other-work");
}

TEST_F(Term, TheBestAttemptIsUnknownWhileOneThatCouldBeBetterHasNoMarks) {
    manifest.rules.late.value().attempt = AttemptRule::Best;
    handIn(4, 8);
    handIn(7, 10);
    Version& later = record.versions[1];
    const ProblemResult marks = std::exchange(later.marks, std::nullopt).value();
    EXPECT_EQ(outcome(), "8");
    written().extension = noonOn(8);
    EXPECT_EQ(outcome(), "ungraded-attempt");
    later.marks = problemWorthTen("p", 0);
    later.marks->criteria[0].status = Status::Error;
    EXPECT_EQ(outcome(), "grader-failed");
    later.marks = marks;
    later.isOutdated = true;
    EXPECT_EQ(outcome(), "not-regraded");
    later.isOutdated = false;
    EXPECT_EQ(outcome(), "10");
}

TEST_F(Term, TheBestAttemptMayBeOneThatIsStillToBeMarkedByHand) {
    manifest.rules.late.value().attempt = AttemptRule::Best;
    handIn(4, 4);
    handIn(6, 0);
    record.versions[1].marks.value().criteria[0].status = Status::Manual;
    EXPECT_EQ(outcome(), "awaits-marking");
    mark({.kind = ChangeKind::Points, .problem = "p", .criterion = "p.a", .points = 7});
    EXPECT_EQ(outcome(), "6");
    mark({.kind = ChangeKind::Points,
          .problem = "p",
          .criterion = "p.a",
          .points = 2,
          .saw = {"0"}});
    EXPECT_EQ(outcome(), "unmarked-attempt");
    written().confirmed = true;
    EXPECT_EQ(outcome(), "1");
}

TEST_F(Term, ACorrectionIsAsLateAsTheWorkThatItReplaces) {
    handIn(4, 1);
    handIn(7, 5);
    EXPECT_EQ(outcome(), "3");
    correct(10);
    EXPECT_EQ(outcome(), "8");
    manifest.rules.late.value().attempt = AttemptRule::Best;
    EXPECT_EQ(outcome(), "8");
}

TEST_F(Term, ACorrectionIsAsLateAsTheMisnamedFileThatItStandsFor) {
    handIn(4, 10);
    upload(7, "second.c");
    upload(8, "second.c");
    EXPECT_EQ(outcome(), "10");
    supply();
    EXPECT_EQ(outcome(), "18");
    written().daysLate = 0;
    EXPECT_EQ(outcome(), "20");
}

TEST_F(Term, ACorrectionIsNotTakenForAStrayLateFile) {
    handIn(4, 10);
    upload(7, "scratch.c");
    supply();
    EXPECT_EQ(outcome(), "correction-may-be-late");
    written().daysLate = 0;
    EXPECT_EQ(outcome(), "20");
}

TEST_F(Term, DaysLateThatWereReadBeforeAnyWorkForgiveNone) {
    written().daysLate = 0;
    EXPECT_EQ(outcome(), "0");
    handIn(4, 5);
    EXPECT_EQ(outcome(), "5");
    dropWork();
    handIn(20, 10);
    EXPECT_EQ(outcome(), "days-late-for-other-work");
    written().daysLateFor = finish().withheld.at(0).subject.at(1);
    EXPECT_EQ(outcome(), "10");
}

TEST_F(Term, TypedPointsAreOutOfTheMaximumOfTheirTime) {
    const auto setMaximum = [&](int points) {
        manifest.rules.criteria[0].points = points;
        record.versions[0].marks.value().criteria[0].maxScore = points;
    };
    handIn(4, 1);
    mark({.kind = ChangeKind::Points, .problem = "p", .criterion = "p.a", .points = 10});
    EXPECT_EQ(outcome(), "10");
    setMaximum(20);
    EXPECT_EQ(outcome(), "maximum-changed");
    mark({.kind = ChangeKind::Points, .problem = "p", .criterion = "p.a", .saw = {"0"}});
    EXPECT_EQ(outcome(), "20");
    setMaximum(30);
    EXPECT_EQ(outcome(), "30");
    written().marks = {{"p.a", 7}};
    EXPECT_EQ(outcome(), "7");
    setMaximum(10);
    EXPECT_EQ(outcome(), "maximum-changed");
    written().confirmed = true;
    EXPECT_EQ(outcome(), "7");
}

TEST_F(Term, PointsThatAreFirstSeenWithANewMaximumMayBeOutOfTheOld) {
    handIn(4, 1);
    noteFormerMaxima({.criteria = {{"p.a", 5}}}, manifest);
    written().marks = {{"p.a", 4}};
    EXPECT_EQ(outcome(), "maximum-changed");
    written().marks = {{"p.a", 8}};
    EXPECT_EQ(outcome(), "8");
}

TEST_F(Term, ACorrectionForAnUploadPastTheCutOffWaitsForItsDaysLate) {
    handIn(4, 10);
    const std::string id = idOf(upload(20, "second.c"));
    supply();
    written().confirmed = true;
    EXPECT_TRUE(isWithheldFor("for: " + id));
    written().daysLate = 3;
    EXPECT_EQ(outcome(), "17");
}

TEST_F(Term, ACorrectionMayStandForAnAnswerOrForALaterArchive) {
    handIn(4, 5);
    upload(7, "hw.zip").refusals = {{DoubtKind::Other, {"unreadable"}}};
    supply();
    record.versions.back().problem = "p";
    record.versions.back().marks = problemWorthTen("p", 10);
    written().confirmed = true;
    EXPECT_TRUE(isWithheldFor("late attempt 2"));
    record.student.attempts[1].refusals.clear();
    record.student.attempts[1].contents = {{"report.pdf"}};
    EXPECT_EQ(outcome(), "10");
}

TEST_F(Term, ACorrectionTakesNoLatenessFromAnUploadThatCameAfterIt) {
    handIn(4, 10);
    supply();
    EXPECT_EQ(outcome(), "20");
    upload(7, "second.c");
    std::swap(record.student.attempts[1], record.student.attempts[2]);
    record.versions.back().attempt = 3;
    for (int run = 0; run < 2; ++run) EXPECT_TRUE(isWithheldFor("late attempt 2"));
}

TEST_F(Term, DaysLateAreInDoubtOnceAnExtensionCoversThem) {
    handIn(8, 10);
    written().daysLate = 2;
    EXPECT_EQ(outcome(), "8");
    written().extension = noonOn(6);
    EXPECT_EQ(outcome(), "8");
    written().extension = noonOn(9);
    EXPECT_TRUE(isWithheldFor("due time has moved"));
    history = {};
    EXPECT_TRUE(isWithheldFor("due time has moved"));
    written().confirmed = true;
    EXPECT_EQ(outcome(), "8");
    written().daysLate.reset();
    EXPECT_EQ(outcome(), "10");
}

TEST_F(Term, DaysLateOfUndatedWorkAreInDoubtOnlyAfterALaterExtension) {
    handIn(8, 10).time.reset();
    written().extension = noonOn(6);
    mark({.kind = ChangeKind::DaysLate, .number = 2});
    EXPECT_EQ(outcome(), "8");
    written().extension = noonOn(7);
    EXPECT_TRUE(isWithheldFor("due time has moved"));
}

TEST_F(Term, BlackboardsStatusInAnotherLanguageIsNamedWithItsRemedy) {
    handIn(4, 10);
    for (const std::string status : {"Benotung erforderlich", "Needs Grading", "需要评分"}) {
        const Roster roster =
            parseRoster("Username,HW [Total Pts: 10 Score] |1\nann," + status + "\n", {"HW"});
        manifest.gradebook = roster.gradebook;
        record.student.listed = roster.students.at(0);
        Strings notices;
        renderImportFiles({finish()}, {{roster.students[0].record}}, manifest, notices);
        const bool isEnglish = status == "Needs Grading";
        EXPECT_EQ(outcome(), isEnglish ? "10" : "mark-in-lms");
        EXPECT_EQ(contains(join(notices, " "), "“" + status + "” in place of points"), !isEnglish);
    }
    manifest.replacesLmsMarks = true;
    EXPECT_EQ(outcome(), "10");
}

TEST_F(Term, ACorrectionReplacesNoLaterAnswer) {
    handIn(3, 1);
    EXPECT_EQ(outcome(), "1");
    correct(5);
    EXPECT_EQ(outcome(), "5");
    handIn(4, 10);
    EXPECT_EQ(outcome(), "correction-for-other-work");
    written().confirmed = true;
    EXPECT_EQ(outcome(), "5");
    handIn(5, 9);
    EXPECT_EQ(outcome(), "correction-for-other-work");
}

TEST_F(Term, ACorrectionIsForTheWorkThatWasShown) {
    handIn(3, 1);
    EXPECT_EQ(outcome(), "1");
    dropWork();
    handIn(4, 10);
    correct(5);
    EXPECT_EQ(outcome(), "correction-for-other-work");
}

TEST_F(Term, ConfirmingAMarkThatWasReadyCoversNoLaterDoubt) {
    handIn(3, 5);
    EXPECT_EQ(outcome(), "5");
    written().confirmed = true;
    Attempt& later = handIn(4, 10);
    later.time.reset();
    later.markedLate = true;
    EXPECT_EQ(outcome(), "late-by-unknown-time");
}

TEST_F(Term, AJoinedTeamIsInDoubtWhileAnyOfItsSeparateWorkCounts) {
    handIn(2, 10).sharing = Sharing::Apart;
    handIn(3, 0).sharing = Sharing::Apart;
    handIn(4, 7).sharing = Sharing::Team;
    EXPECT_EQ(outcome(), "7");
    record.versions[2].files.push_back({.name = "helper.c", .attempt = 2});
    EXPECT_EQ(outcome(), "team-changed");
    record.versions.pop_back();
    EXPECT_EQ(outcome(), "team-changed");
}

TEST_F(Term, SpareCodeMayBeTheAnswerThatIsMissing) {
    handIn(3, 5).contents = {{"notes.pdf"}};
    manifest.rules.unanswered.push_back(problemWorthTen("q", 0));
    EXPECT_EQ(outcome(), "5");
    record.student.attempts[0].contents.push_back({"old_name.c", "hash"});
    EXPECT_EQ(outcome(), "unrecognised-files");
}

TEST_F(Term, AShardMayLackAnyDatedAttempt) {
    for (const int day : {2, 3, 4}) handIn(day, day);
    EXPECT_TRUE(attemptsLeftOut(record.student, record.student).empty());
    for (const Attempt& only : record.student.attempts)
        EXPECT_EQ(attemptsLeftOut({.attempts = {only}}, record.student).size(), 2U);
}

TEST_F(Term, UndatedMoodleWorkMayBeOlderThanWhatAWorksheetDated) {
    manifest.rules.late.reset();
    handIn(3, 10).sender.lms = Lms::Moodle;
    Attempt& added = handIn(4, 5);
    added.sender.lms = Lms::Moodle;
    EXPECT_EQ(outcome(), "5");
    added.time.reset();
    EXPECT_EQ(outcome(), "no-time-in-worksheet");
    written().attempt = 1;
    EXPECT_EQ(outcome(), "10");
}

TEST(AnAddedBatch, ThatBringsReplacedWorkBackIsInDoubt) {
    std::vector<Student> stored;
    Manifest manifest;
    // One letter for each student's files. In the result, `?` follows an attempt that is in doubt.
    const auto add = [&](const std::string& work) {
        Download download;
        for (std::size_t index = 0; index < work.size(); ++index) {
            const std::string name = std::to_string(index);
            const Sender sender{Lms::None, name, {name, name}};
            download.handins.push_back({sender, {{.sender = sender, .hash = {work[index]}}}});
        }
        joinStoredAttempts(download, stored, Batch::Added);
        std::vector<Student> students = listClass(download.handins, {}, Lms::None).students;
        doubtOlderDownload(students, stored, Batch::Added, manifest);
        stored = students;
        Strings shown;
        for (const Student& student : students) {
            shown.emplace_back();
            for (const Attempt& attempt : student.attempts)
                shown.back() += attempt.hash + (attempt.flags.empty() ? "" : "?");
        }
        return join(shown, " ");
    };
    add("axp");
    EXPECT_EQ(add("bzp"), "ab xz p");
    for (int again = 0; again < 2; ++again) EXPECT_EQ(add("ayp"), "ab? xzy? p");
    EXPECT_EQ(add("bzq"), "ab xzy? pq");
    manifest.overrides.students["0"].attempt = 1;
    EXPECT_EQ(add("ayr"), "ab? xzy? pqr");
    manifest.replaced = {contentOf(stored[2], "o")};
    EXPECT_EQ(add("byo"), "ab xzy? pqro?");
}

TEST(Shards, DifferFromAFolderInWhoseTheWorkIsAndWhatTheLmsHolds) {
    const Student ann{{"ann"}, RosterEntry(), "", {{.hash = "a"}}};
    Student bo = ann, excused = ann;
    bo.identity.key = "bo";
    excused.listed = RosterEntry{.record = {.excused = true}};
    for (const Student& other : {bo, excused})
        EXPECT_FALSE(surelyFollows(contentsOf({}, {ann}), {}, contentsOf({}, {ann, other}), {}));
}

TEST(Shards, FollowAFolderOnlyByWhatEachHasReplaced) {
    EXPECT_TRUE(surelyFollows({"a", "more"}, {}, {"a"}, {}));
    EXPECT_FALSE(surelyFollows({"a", "more"}, {}, {"a"}, {"more"}));
    EXPECT_FALSE(surelyFollows({"b"}, {}, {"a"}, {}));
    EXPECT_TRUE(surelyFollows({"b"}, replacedBy({"b"}, {"a"}, {}), {"a"}, {}));
    EXPECT_FALSE(surelyFollows({"b"}, {"a"}, {"c"}, {"a"}));
    EXPECT_FALSE(surelyFollows({"b"}, {"a"}, {"a"}, {"b"}));
    EXPECT_EQ(replacedBy({"a"}, {"c"}, {"a", "b"}), (Strings{"b", "c"}));
}

TEST(FormerKeys, AreFoundByAnIdThatIsOnePersonsAlone) {
    const auto formerKeys = [](const Student& now, const Student& before, Lms ids) {
        std::vector<Student> students = {now, {{"bo-2", "Bo", "2"}}};
        noteFormerKeys(students, {before}, ids);
        return students[0].formerKeys;
    };
    const Student oak{{"oak-1", "Oak", "1"}};
    EXPECT_EQ(formerKeys(oak, {.identity = {"ash-1", "Ash", "1"}, .formerKeys = {"elm-1", "bo-2"}},
                         Lms::Canvas),
              (Strings{"ash-1", "elm-1"}));
    EXPECT_EQ(formerKeys(oak, {{"oak-3", "Oak", "3"}}, Lms::Canvas), Strings());
    EXPECT_EQ(formerKeys({oak.identity, RosterEntry()}, {{"Red-1", "Red", "1"}}, Lms::Moodle),
              Strings());
}

TEST(BlackboardExport, HasAMarkInEveryCellThatIsNotAnAttemptsStatus) {
    const auto recordIn = [](const std::string& cell) {
        return parseRoster("Username,HW [Total Pts: 10 Score] |1\nann," + cell + "\n", {"HW"})
            .students.at(0)
            .record;
    };
    EXPECT_EQ(recordIn("B+").mark, "B+");
    EXPECT_EQ(recordIn("Needs Grading(8.00)").points, Rational(8));
    for (const char* status : {"Needs Grading", "In Progress"}) {
        EXPECT_EQ(recordIn(status).mark, "");
        EXPECT_TRUE(recordIn(status).handedIn);
    }
}

TEST_F(Term, UndatedWorkThatIsLikelyLateIsWithheld) {
    Attempt& attempt = handIn(4, 10);
    attempt.time.reset();
    EXPECT_EQ(outcome(), "10");
    attempt.arrivedLate = true;
    EXPECT_EQ(outcome(), "arrived-late");
    attempt.committed = noonOn(4);
    EXPECT_EQ(outcome(), "10");
    attempt.committed = noonOn(15);
    EXPECT_EQ(outcome(), "late-clone");
    written().daysLate = 2;
    EXPECT_EQ(outcome(), "8");
}

TEST_F(Term, MarksByOutdatedChecksCannotBeConfirmed) {
    handIn(4, 10);
    record.versions[0].isOutdated = true;
    written().confirmed = true;
    EXPECT_EQ(outcome(), "not-regraded");
}

TEST_F(Term, ARenamedProblemDropsNoAdjustmentOrComment) {
    handIn(4, 10);
    mark({.kind = ChangeKind::Adjustment,
          .problem = "p",
          .item = "a",
          .points = -2,
          .text = "Copied."});
    mark({.problem = "p", .file = "p.c", .line = 1, .text = "Name this."});
    nameProblem("q");
    EXPECT_EQ(outcome(), "8");
    EXPECT_EQ(finish().problems[0].comments.at(0).message, "Name this.");
    record.versions[0].hash = "renamed file";
    EXPECT_EQ(outcome(), "problem-gone");
    EXPECT_EQ(finish().score, 8);
    EXPECT_EQ(finish().adjustments.at(0).comment, "p.c:1: Name this.");
}

TEST_F(Term, LineCommentsFollowTheirLinesOrAreFlagged) {
    handIn(3, 10, "one\ntwo\nthree\n");
    mark({.problem = "p", .file = "p.c", .line = 2, .text = "Changed."});
    mark({.problem = "p", .file = "p.c", .line = 3, .text = "Moved."});
    dropWork();
    handIn(4, 10, "new\none\n2\nthree\n");
    const Result result = finish();
    ASSERT_EQ(result.problems[0].comments.size(), 1U);
    EXPECT_EQ(result.problems[0].comments[0].message, "Moved.");
    EXPECT_EQ(result.problems[0].comments[0].location.line, 4);
    ASSERT_EQ(result.flags.size(), 1U);
    EXPECT_EQ(result.flags[0].kind, DoubtKind::CommentLeftOut);
    EXPECT_EQ(result.flags[0].subject.at(0), "p.c:2");
}

TEST_F(Term, AnOverrideNamesItsProblemAndWhatANearMissThenAdds) {
    handIn(4, 2);
    record.versions[0].marks.value().nearMiss = {
        .floor = 6, .earned = 2, .criteria = {"p.a"}, .share = Rational(3, 5)};
    mark({.kind = ChangeKind::Points, .problem = "p", .criterion = "p.a", .points = 5});
    const Result result = finish();
    EXPECT_EQ(result.score, 6);
    EXPECT_EQ(result.adjustments.at(0).comment, "p, A: 5 in place of 2");
    EXPECT_EQ(result.adjustments.at(1).comment,
              "p: A near miss gets at least 6 points, 60% of the 10 that the edited code earns; "
              "with the marker's points the checks give 5, so it adds only 1.");
}

TEST_F(Term, MoodlesIdsAndZerosNeedAWorksheetOrTheInstructorsWord) {
    manifest.ids = manifest.download = Lms::Moodle;
    EXPECT_TRUE(hasUnverifiedIds(manifest));
    EXPECT_EQ(outcome(), "may-be-in-moodle-team");
    manifest.isIndividual = true;
    EXPECT_FALSE(hasUnverifiedIds(manifest));
    EXPECT_EQ(outcome(), "0");
}

TEST_F(Term, BlackboardGetsThousandsAndOnlyTheCommentsThatItShowed) {
    handIn(4, 10);
    record.student.identity.login = "ann";
    const auto importFile = [&](const std::string& heading, const std::string& cell) {
        const Roster roster =
            parseRoster(format("Username,\"HW [Total Pts: 2,000 Score] |1\"{}\nann,\"1,500\"{}\n",
                               heading, cell),
                        {"HW"});
        EXPECT_EQ(roster.students.at(0).record.points, Rational(1500));
        manifest.gradebook = roster.gradebook;
        Strings notices;
        return parseCsv(
                   renderImportFiles({finish()}, {{roster.students[0].record}}, manifest, notices)
                       .at("blackboard.csv"),
                   ',')
            .at(1);
    };
    EXPECT_EQ(importFile("", ""), (Strings{"ann", "2000"}));
    EXPECT_TRUE(importFile(",Feedback to Learner", ",Good.").at(2).starts_with("Good.<br>"));
}

TEST(FollowLine, CountsWhatWasAddedAndRemovedAboveIt) {
    const std::string text = "a\nb\nc\nd\n";
    EXPECT_EQ(followLine(text, text, 4), 4);
    EXPECT_EQ(followLine(text, "a\nb\nx\nc\nd\n", 2), 2);
    EXPECT_EQ(followLine(text, "a\nb\nx\nc\nd\n", 3), 4);
    EXPECT_EQ(followLine(text, "x\ny\n  a\nb\nc\nd\n", 1), 3);
    EXPECT_EQ(followLine(text, "a\nd\n", 4), 2);
    EXPECT_EQ(followLine(text, "a\nd\n", 3), std::nullopt);
}

/// Ann, Bo, Cy and Di in these teams, each with the work that Bo or Cy sent for theirs.
std::vector<Student> classIn(const Strings& teams) {
    std::vector<Student> students;
    for (const char* key : {"ann", "bo", "cy", "di"})
        students.push_back({.identity = {key}, .team = teams.at(students.size())});
    for (Student& student : students) {
        for (const Student* sender : {&students[1], &students[2]}) {
            if (sender == &student || (!student.team.empty() && sender->team == student.team))
                student.attempts.push_back(
                    {.sender = {.label = sender->identity.key}, .hash = "the same files"});
        }
    }
    noteTeamMates(students);
    return students;
}

TEST(Teams, AMarkReachesEveryMemberAndStaysWithItsTeam) {
    const Change points{.kind = ChangeKind::Points,
                        .id = "1",
                        .problem = "p",
                        .criterion = "p.a",
                        .team = teamOf(classIn({"1", "1", "2", "2"})[0])};
    const auto reached = [&](const Strings& teams) {
        Marks marks;
        marks.students["ann"].add({points, {.kind = ChangeKind::Adjustment, .id = "2"}});
        marks.shareWithinTeams(classIn(teams), {});
        Strings keys;
        for (const char* key : {"bo", "cy", "di"}) {
            if (marks.of(key).all().empty()) continue;
            EXPECT_EQ(marks.of(key).all(), std::vector{points});
            keys.emplace_back(key);
        }
        return join(keys, " ");
    };
    EXPECT_EQ(reached({"1", "1", "2", "2"}), "bo");
    EXPECT_EQ(reached({"2", "2", "1", "1"}), "bo");
    EXPECT_EQ(reached({"2", "", "2", "2"}), "bo");
    EXPECT_EQ(reached({"1", "Owls", "1", "Owls"}), "bo di");
    EXPECT_EQ(reached({"3", "1", "2", "1"}), "bo di");
}

class TeamOverrides : public testing::Test {
protected:
    /// Who gets the entry's choice of attempt, and with a ? who is left in doubt.
    std::string reached(const std::string& name, const Strings& teams,
                        const std::string& more = "") {
        const fs::path path = folder.path() / "overrides.yaml";
        writeFile(path, "students: {" + name + ": {attempt: 1" + more + "}}\n");
        earlier = OverridesFile(path).read({}, classIn(teams), earlier);
        Strings keys;
        for (const auto& [key, decided] : earlier.students)
            keys.push_back(key + (decided.teamIsUnclear || !decided.formerTeam.empty() ? "?" : ""));
        return join(keys, " ");
    }

    TemporaryFolder folder;
    Overrides earlier;
};

TEST_F(TeamOverrides, StayWithTheTeamWhateverItIsCalled) {
    EXPECT_EQ(reached("ann", {"1", "1", "2", "2"}), "ann bo");
    EXPECT_EQ(reached("ann", {"2", "2", "1", "1"}), "ann bo");
    EXPECT_EQ(reached("ann", {"2", "2", "1", "2"}), "ann bo di");
    EXPECT_EQ(reached("ann", {"2", "", "2", "2"}), "ann? bo");
    EXPECT_EQ(reached("ann", {"1", "Owls", "1", "1"}), "ann? bo");
}

TEST_F(TeamOverrides, LeaveInDoubtAnotherTeamThatGetsTheWork) {
    EXPECT_EQ(reached("ann", {"1", "1", "2", "2"}), "ann bo");
    EXPECT_EQ(reached("ann", {"1", "2", "2", "2"}), "ann bo? cy? di?");
}

TEST_F(TeamOverrides, DoNotPassToOtherStudentsWithATeamsName) {
    EXPECT_EQ(reached("T1", {"T1", "T1", "T2", "T2"}), "ann bo");
    EXPECT_EQ(reached("T1", {"T2", "T1", "T2", "T1"}), "bo di");
    EXPECT_THROW(reached("T1", {"T2", "T2", "T1", "T1"}), InputError);
    EXPECT_THROW(reached("T1", {"T2", "T2", "T1", "T1"}, ", comment: Regraded."), InputError);
    EXPECT_EQ(reached("T2", {"T2", "T2", "T1", "T1"}), "ann bo");
}

TEST_F(TeamOverrides, OfNoKindPassWithATeamsNameEvenIfTheyAreEdited) {
    const auto read = [&](const std::string& entry, const Strings& teams) {
        const fs::path path = folder.path() / "overrides.yaml";
        writeFile(path, "students: {T1: {" + entry + "}}\n");
        std::vector<Student> students = classIn(teams);
        for (Student& student : students) student.listed = {student.identity};
        earlier = OverridesFile(path).read({}, students, earlier);
    };
    for (const auto& [before, after] : {std::pair("confirmed: true", "confirmed: true"),
                                        {"handed_in_as: x", "handed_in_as: x"},
                                        {"comment: Late.", "excused: true"}}) {
        earlier = {};
        read(before, {"T1", "T1", "T2", "T2"});
        EXPECT_THROW(read(after, {"T2", "T2", "T1", "T1"}), InputError) << after;
        EXPECT_NO_THROW(read(after, {"T1", "T1", "T2", "T2"})) << after;
    }
}

TEST_F(TeamOverrides, LeaveInDoubtAMemberWhoWouldLoseThem) {
    EXPECT_EQ(reached("T1", {"T1", "T1", "T2", "T2"}, ", excused: true"), "ann bo");
    EXPECT_EQ(reached("T1", {"T2", "T1", "T2", "T2"}, ", excused: true"), "ann? bo");
    EXPECT_EQ(reached("T1", {"T2", "T1", "T2", "T2"}, ", excused: true}, ann: {excused: false"),
              "ann bo");
}

TEST_F(TeamOverrides, OutlastAChangeOfPartnerAndASwapOfEqualEntries) {
    EXPECT_EQ(reached("T1", {"T1", "T1", "T2", "T2"}), "ann bo");
    EXPECT_EQ(reached("T1", {"T3", "T1", "T2", "T1"}), "bo di");
    const std::string second = "}, T2: {attempt: 1";
    EXPECT_EQ(reached("T1", {"T1", "T1", "T2", "T2"}, second), "ann bo cy di");
    EXPECT_EQ(reached("T1", {"T2", "T2", "T1", "T1"}, second), "ann bo cy di");
}

TEST(Teams, AMemberWhoIsLeftWithNoWorkStaysInDoubtRunAfterRun) {
    std::vector<Student> stored = classIn({"1", "1", "2", "2"});
    for (int run = 0; run < 3; ++run) {
        std::vector<Student> students = classIn({"", "", "", ""});
        keepEarlierWork(students, stored);
        EXPECT_EQ(students[0].doubts, (Doubts{{DoubtKind::LeftTeam, {"1"}}}));
        stored = students;
    }
}

TEST(SameAssignment, NeedsTwoSignsOfThree) {
    const auto run = [](const std::string& title, const std::string& problem,
                        const std::string& checks) {
        return Manifest{.title = title,
                        .rules = {.criteria = {{problem + ".a"}}, .checks = {{problem, checks}}}};
    };
    const auto isRefused = [&](const Manifest& later) {
        try {
            refuseOtherAssignment("out", run("HW 1", "p", "x"), {}, later, {});
            return false;
        } catch (const InputError&) {
            return true;
        }
    };
    EXPECT_FALSE(isRefused(run("HW 1", "p", "y")));
    EXPECT_FALSE(isRefused(run("HW 1", "q", "x")));
    EXPECT_FALSE(isRefused(run("Homework 1", "p", "x")));
    EXPECT_TRUE(isRefused(run("HW 2", "p", "y")));
    EXPECT_TRUE(isRefused(run("HW 2", "q", "x")));
    EXPECT_TRUE(isRefused(run("HW 1", "q", "y")));
}

TEST(Only, LeavesANewCriterionOutOnlyOfAPart) {
    Rules earlier{.criteria = {{"p.a"}}, .unanswered = {problemWorthTen("p", 0)}};
    const Strings all = {"p.a", "p.new", "q.a"};
    EXPECT_EQ(stillCovered(all, earlier), all);
    earlier.criteria.push_back({"q.a"});
    EXPECT_EQ(stillCovered(all, earlier), (Strings{"p.a", "p.new"}));
    earlier.criteria.push_back({"p.new"});
    EXPECT_EQ(stillCovered(all, earlier), Strings{"p.a"});
}

}  // namespace
}  // namespace assay
