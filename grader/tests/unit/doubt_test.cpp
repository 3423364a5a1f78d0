#include <gtest/gtest.h>

#include <set>

#include "course/attention.hpp"
#include "course/confirmation.hpp"
#include "course/marks/marks_file.hpp"
#include "course/migration/old_doubts.hpp"
#include "course/stored_class.hpp"
#include "temporary_folder.hpp"
#include "util/error.hpp"
#include "util/json.hpp"

namespace assay {
namespace {

Doubt markInCanvas(const std::string& mark) { return {DoubtKind::MarkInLms, {"Canvas", mark}}; }

MarksFile marksFileOf(const std::string& text) {
    const TemporaryFolder folder;
    writeFile(folder.path() / "ann.yaml", text);
    return readMarksFile(folder.path() / "ann.yaml");
}

MarksFile fileWithSeen(const std::string& fields) {
    return marksFileOf(
        "student: ann\nchanges:\n  - {change: seen, by: Tess, id: a1, "
        "at: '2026-12-06 10:00:00Z'" +
        fields + "}\n");
}

Doubts openAfterSeeing(const Result& result, const MarksFile& file) {
    Marks marks;
    marks.students[result.student.key].add(file.changes);
    return openFlags(result, marks);
}

}  // namespace

TEST(Doubts, EachKindHasANameAndASentenceOfItsOwn) {
    const Strings names = namesOf(DoubtKind{});
    std::set<std::string> sentences;
    for (const std::string& name : names)
        sentences.insert(
            Doubt{enumNamed<DoubtKind>(name).value(), {"a", "b", "c", "d"}}.sentence());
    EXPECT_EQ(sentences.size(), names.size());
}

TEST(Doubts, AreEqualByKindSubjectAndProblem) {
    EXPECT_EQ(markInCanvas("8"), markInCanvas("8"));
    EXPECT_NE(markInCanvas("8"), markInCanvas("9"));
    EXPECT_NE(markInCanvas("8"), (Doubt{DoubtKind::MarkInLms, {"Canvas", "8"}, "p"}));
    EXPECT_NE(markInCanvas("8"), (Doubt{DoubtKind::RivalFiles, {"Canvas", "8"}}));
}

TEST(Doubts, AResultListsSentencesAndIsReadBackWhateverTheySay) {
    json::Value stored = json::Value::parse(toJson({.withheld = {markInCanvas("{8}")}}));
    EXPECT_EQ(stored["withheld"].get<Strings>(),
              Strings{"Canvas already has the mark {8}, which is left as it is"});
    stored["withheld"][0] = "in other words";
    EXPECT_EQ(resultFromJson(stored.dump()).value().withheld, Doubts{markInCanvas("{8}")});
}

TEST(Doubts, OneThatWasSeenSurvivesTheMarksFile) {
    const Doubt doubt{DoubtKind::MarkersDisagree, {"null", "“a, b]”: \"c\"", "", " x\ny "}, "p"};
    const Change seen{.kind = ChangeKind::Seen,
                      .id = "a1",
                      .at = "2026-12-06 10:00:00Z",
                      .by = "Tess",
                      .doubt = doubt};
    EXPECT_EQ(marksFileOf(toYaml({"ann", "", {seen}})).changes, std::vector{seen});
    EXPECT_THROW(fileWithSeen(""), InputError);
    EXPECT_THROW(fileWithSeen(", doubt: {kind: no-such-kind}"), InputError);
}

TEST(Doubts, AConfirmationCoversOnlyThoseThatWereShown) {
    StudentHistory history{.doubts = {markInCanvas("8")}, .wasShown = true};
    Override decided{.confirmed = true};
    EXPECT_EQ(unconfirmed({markInCanvas("8")}, decided, history), Doubts());
    const Doubts left = unconfirmed({markInCanvas("9")}, decided, history);
    ASSERT_EQ(left.size(), 2U);
    EXPECT_EQ(left[0], markInCanvas("9"));
    decided.confirmedFor = left[1].subject.at(0);
    EXPECT_EQ(unconfirmed({markInCanvas("7")}, decided, history).size(), 2U);
    EXPECT_EQ(unconfirmed({markInCanvas("9")}, decided, history), Doubts());
}

TEST(OldDoubts, AreKnownByTheirSentences) {
    using enum DoubtKind;
    for (const auto& [sentence, doubt] : std::vector<std::pair<std::string, Doubt>>{
             {"not on the roster", {NotOnRoster}},
             {"p: gets no points, because it does not compile", {Unbuilt, {}, "p"}},
             {"p: gets no points, because the checks cannot call it", {Unbuilt, {}, "p"}},
             {"p: a b.cpp was graded, but c.cpp or d.cpp could be the answer too",
              {RivalFiles, {"a b.cpp", "c.cpp or d.cpp"}, "p"}},
             {"p: method points withheld: p.cpp:3 uses 'asm', which can switch the step count off",
              {CountEvasion, {"p.cpp", "3", "asm"}, "p"}},
             {"the overrides file wins with 1 for p.a, over 2 from the review",
              {OverruledPoints, {"1", "p.a", "2"}}},
             {"the overrides file wins with −1 for “late for\nlab”, over −2 from the review",
              {OverruledAdjustment, {"−1", "late for\nlab", "−2"}}},
             {"markers disagree: Tess gave 1 for p.a, and Umar gave 2 for p.a, which counts",
              {MarkersDisagree, {"Tess", "points 1 p.a", "Umar", "points 2 p.a"}}},
             {"my a.zip cannot be read; check its permissions", {UnreadFile, {"my a.zip"}}},
             {"p: in unknown words", {Other, {"in unknown words"}, "p"}}})
        EXPECT_EQ(doubtFromSentence(sentence), doubt) << sentence;
}

TEST(OldDoubts, NameEachKindOfDisagreementAsItIsNamedNow) {
    using enum ChangeKind;
    for (const auto& [words, change] : std::vector<std::pair<std::string, Change>>{
             {"1/3 for p.a", {.kind = Points, .criterion = "p.a", .points = Rational(1, 3)}},
             {"full marks for p.a", {.kind = Points, .criterion = "p.a"}},
             {"took back the points for p.a", {.kind = Points, .removed = true}},
             {"the deduction long in p.a", {.kind = Deduction, .criterion = "p.a", .item = "long"}},
             {"the deduction “Long” at −0.5",
              {.kind = Definition, .points = Rational(1, 2), .text = "Long"}},
             {"the comment “Good for you” on p.c:3", {.kind = Comment, .text = "Good for\nyou"}},
             {"an extension to 2026-12-08 10:00", {.kind = Extension, .text = "2026-12-08 10:00"}},
             {"1 day late", {.kind = DaysLate, .number = 1}},
             {"attempt 2", {.kind = Attempt, .number = 2}},
             {"excused", {.kind = Excuse}}}) {
        const Doubt doubt = doubtFromSentence(
            "markers disagree: Tess gave excused, and Umar gave " + words + ", which counts");
        EXPECT_EQ(doubt.subject.at(3), change.setting());
    }
}

TEST(OldDoubts, StaySeen) {
    const Result result{.student = {"ann"},
                        .problems = {{.id = "p", .flags = {{DoubtKind::SetupInMain, {"memo"}}}}}};
    const auto seenWith = [](const std::string& name) {
        return fileWithSeen(", text: 'p: may fail only because main, which sets up " + name +
                            ", is not run'");
    };
    EXPECT_EQ(openAfterSeeing(result, seenWith("memo")), Doubts());
    EXPECT_EQ(openAfterSeeing(result, marksFileOf(toYaml(seenWith("memo")))), Doubts());
    EXPECT_EQ(openAfterSeeing(result, seenWith("table")), result.allFlags());
}

TEST(OldDoubts, AreTypedWhereverAFolderHoldsThem) {
    const TemporaryFolder folder;
    const std::string said = R"(["not on the roster"])";
    writeFile(folder.path() / "run.json", replaceAll(R"({"format": 1, "students": ["ann"],
        "rules": {"unanswered": [{}]}, "absent": [{"flags": @, "doubts": @}],
        "history": [{"student": "ann", "doubts": @, "export_flags": @}]})",
                                                     "@", said));
    writeFile(folder.path() / recordFile("ann"),
              replaceAll(R"({"student": "ann", "flags": @, "doubts": @,
        "attempts": [{"flags": @}], "versions": [{"attempt": 1, "marks": {"flags": @}}]})",
                         "@", said));
    const StoredClass stored = StoredClass::open(folder.path()).value();
    const Manifest& manifest = stored.manifest();
    const Record record = stored.record("ann").value();
    for (const Doubts& doubts :
         {manifest.absent.at(0).flags, manifest.absent.at(0).doubts, manifest.history.at(0).doubts,
          manifest.history.at(0).exportFlags, record.student.flags, record.student.doubts,
          record.student.attempts.at(0).flags, record.versions.at(0).marks.value().flags})
        EXPECT_EQ(doubts, Doubts{{DoubtKind::NotOnRoster}});
}

TEST(OldDoubts, AreConfirmedByTheHashThatWasOffered) {
    const TemporaryFolder folder;
    writeFile(folder.path() / "run.json", R"({"format": 1, "students": ["ann"],
        "rules": {"unanswered": [{}]}, "history": [{"student": "ann", "confirmed": true}]})");
    writeFile(folder.path() / resultFile("ann"), R"({"withheld": [
        "Canvas already has the mark 9, which is left as it is",
        "this arose after you confirmed the mark; to confirm it again, add `for: 0a1b`"]})");
    StudentHistory history = StoredClass::open(folder.path()).value().manifest().history.at(0);
    const Override decided{.confirmed = true, .confirmedFor = "0a1b"};
    EXPECT_EQ(unconfirmed({markInCanvas("8")}, decided, history).size(), 2U);
    EXPECT_EQ(unconfirmed({markInCanvas("9")}, decided, history), Doubts());
}

}  // namespace assay
