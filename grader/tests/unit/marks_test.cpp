#include <gtest/gtest.h>

#include "course/marks/apply_marks.hpp"
#include "course/marks/marks_folder.hpp"
#include "review/typed_values.hpp"
#include "temporary_folder.hpp"

namespace assay {
namespace {

Change pointsBy(const std::string& by, const std::string& id, Rational points,
                const std::string& replaces = "") {
    return {.kind = ChangeKind::Points,
            .id = id,
            .at = "2026-12-06 10:00:0" + id + "Z",
            .by = by,
            .problem = "p",
            .criterion = "p.style",
            .answer = "abc",
            .points = points,
            .replaces = replaces};
}

Change deduction(ChangeKind kind, const std::string& id, const std::string& item) {
    Change change = pointsBy("Tess", id, 1);
    change.kind = kind;
    change.item = item;
    if (kind == ChangeKind::Definition) change.answer = "";
    return change;
}

ChangeLog logOf(const std::vector<Change>& changes) {
    ChangeLog log;
    log.add(changes);
    return log;
}

Student studentCalled(const std::string& key) { return {.identity = {.key = key}}; }

TEST(Marks, TheLatestChangeCountsInWhateverOrderCopiesAreJoined) {
    const Change first = pointsBy("Tess", "1", 1), second = pointsBy("Tess", "2", 2, "1");
    const ChangeLog log = logOf({second, first, second});
    EXPECT_EQ(log.all().size(), 2U);
    EXPECT_EQ(log.inForce(), std::vector{second});
    const Change undo{.kind = ChangeKind::Undo, .id = "3", .at = second.at, .item = "2"};
    EXPECT_EQ(logOf({first, second, undo, second}).inForce(), std::vector{first});
}

TEST(Marks, OnlyMarkersWhoDidNotSeeEachOtherDisagree) {
    const Change tess = pointsBy("Tess", "1", 1);
    EXPECT_EQ(logOf({tess, pointsBy("Umar", "2", 2)}).disagreements().size(), 1U);
    EXPECT_EQ(logOf({tess, pointsBy("Tess", "2", 2)}).disagreements().size(), 1U);
    EXPECT_EQ(logOf({tess, pointsBy("Umar", "2", 0), pointsBy("Umar", "3", 2, "2")})
                  .disagreements()
                  .size(),
              1U);
    EXPECT_TRUE(logOf({tess, pointsBy("Umar", "2", 1)}).disagreements().empty());
    EXPECT_TRUE(logOf({tess, pointsBy("Umar", "2", 2, "1")}).disagreements().empty());
    EXPECT_TRUE(logOf({tess, pointsBy("Umar", "2", 2), pointsBy("Tess", "3", 1, "2")})
                    .disagreements()
                    .empty());
}

TEST(Marks, AThirdMarkerHidesNoDisagreement) {
    const Change tess = pointsBy("Tess", "1", 0), umar = pointsBy("Umar", "2", 2);
    Change vera = pointsBy("Vera", "3", 2);
    for (const Strings& saw : {Strings(), Strings{"2"}}) {
        vera.saw = saw;
        EXPECT_EQ(logOf({tess, umar, vera}).disagreements(), (std::vector{std::pair(tess, vera)}));
    }
    vera.saw = logOf({tess, umar}).standingOn(tess.topic());
    EXPECT_TRUE(logOf({tess, umar, vera}).disagreements().empty());
    const Change undo{.kind = ChangeKind::Undo, .id = "4", .at = vera.at, .item = "3"};
    EXPECT_EQ(logOf({tess, umar, vera, undo}).disagreements().size(), 1U);
}

TEST(Marks, PointsAndDeductionsOfOneCriterionCanDisagree) {
    const Change tess = deduction(ChangeKind::Deduction, "1", "a");
    EXPECT_EQ(logOf({tess, pointsBy("Umar", "2", 1)}).disagreements().size(), 1U);
    EXPECT_TRUE(logOf({tess, pointsBy("Umar", "2", 1, "1")}).disagreements().empty());
    Change umar = deduction(ChangeKind::Deduction, "2", "b");
    umar.by = "Umar";
    EXPECT_EQ(logOf({tess, umar}).disagreements().size(), 1U);
    umar.item = "a";
    EXPECT_TRUE(logOf({tess, umar}).disagreements().empty());
}

TEST(Marks, DeductionsComeOffThePointsButNotBelowZero) {
    const CriterionRule rule{"p.style", 2, true, {{"a", "A", Rational(1, 2)}, {"b", "B", 2}}};
    const Change a = deduction(ChangeKind::Deduction, "1", "a");
    const Change b = deduction(ChangeKind::Deduction, "2", "b");
    EXPECT_EQ(handMarkOf({}, "abc", rule, {}).points, std::nullopt);
    EXPECT_EQ(handMarkOf({a}, "abc", rule, {}).points, Rational(3, 2));
    EXPECT_EQ(handMarkOf({a}, "other", rule, {}).points, std::nullopt);
    EXPECT_EQ(handMarkOf({a, pointsBy("Tess", "3", 1)}, "abc", rule, {}).points, Rational(1, 2));
    EXPECT_EQ(handMarkOf({a, b}, "abc", rule, {}).points, Rational(0));
    EXPECT_EQ(handMarkOf({a}, "abc", {"p.style", 2, true}, {}).unlisted, Strings{"a"});
}

TEST(Marks, AnEditedDeductionYieldsToALaterEditOfTheRubric) {
    CriterionRule rule{"p.style", 2, true, {{"a", "A", Rational(1, 2)}}};
    Change edit = deduction(ChangeKind::Definition, "1", "a");
    edit.answer = hashOfListed(rule.deductions[0]);
    const Marks marks{.definitions = logOf({edit})};
    EXPECT_EQ(marks.deductionsOf(rule).at(0).points, 1);
    rule.deductions[0].points = Rational(1, 4);
    EXPECT_EQ(marks.deductionsOf(rule).at(0).points, Rational(1, 4));
}

TEST(Marks, AFileGivesBackAnyText) {
    const TemporaryFolder folder;
    for (const char* text : {"null", "~", "“quoted”", "a: {b}, #c", "two\nlines\t\\",
                             "−1\u00a0\u200b", "Søren 😀", "'\"", "007", "*a", "\xc2\x85\u2028"}) {
        Change comment = pointsBy("Tess", "1", Rational(1, 3));
        comment.kind = ChangeKind::Comment;
        comment.text = comment.file = text;
        comment.line = 3;
        writeFile(folder.path() / "a.yaml", toYaml({"Zoë, 1", "", {comment}}));
        const MarksFile read = readMarksFile(folder.path() / "a.yaml");
        EXPECT_EQ(read.student, "Zoë, 1");
        EXPECT_EQ(read.changes, std::vector{comment}) << text;
    }
}

TEST(Marks, AnInterruptedSaveHappensWhollyOrNotAtAll) {
    const std::vector<Student> students = {studentCalled("ann"), studentCalled("bo")};
    const Change change = pointsBy("Tess", "1", 1);
    const TemporaryFolder drafted, committed;
    writeFile(drafted.path() / "marks/.draft/ann.yaml", toYaml({"ann", "", {change}}));
    EXPECT_TRUE(readMarks(drafted.path(), students).students.empty());
    writeFile(committed.path() / "marks/ann.yaml", toYaml({"ann", "", {change}}));
    writeFile(committed.path() / "marks/.committed/bo.yaml", toYaml({"bo", "", {change}}));
    EXPECT_EQ(readMarks(committed.path(), students).of("bo").all(), std::vector{change});
    EXPECT_TRUE(fs::exists(committed.path() / "marks/bo.yaml"));
}

TEST(Marks, FilesThatDoNotCountAreNamed) {
    const TemporaryFolder folder;
    MarksFolder(folder.path()).save({{"gone", "", {pointsBy("Tess", "1", 1)}}});
    writeFile(folder.path() / "marks/umar.zip", "");
    const Strings notices = readMarks(folder.path(), {studentCalled("ann")}).notices;
    ASSERT_EQ(notices.size(), 2U);
    EXPECT_TRUE(contains(notices[0], "umar.zip") && contains(notices[1], "gone.yaml"));
}

TEST(Marks, NumbersAreReadAsPeopleTypeThem) {
    EXPECT_EQ(typedNumber(" −0,5 "), Rational(-1, 2));
    EXPECT_EQ(typedNumber("+.25"), Rational(1, 4));
    EXPECT_EQ(typedDeduction("-1/3", {"p.style", 2}), Rational(1, 3));
    for (const char* typed : {"", "-", ".", "1,000", "1/0", "0.00001", "1 2", "50%"})
        EXPECT_THROW(typedNumber(typed), InputError) << typed;
}

}  // namespace
}  // namespace assay
