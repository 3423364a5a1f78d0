#include <gtest/gtest.h>

#include "course/roster.hpp"
#include "intake/file_names.hpp"
#include "intake/find_answer.hpp"
#include "temporary_folder.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

Answer answerAmong(const std::vector<SubmittedSource>& sources) {
    Problem problem;
    problem.cppFile = "sum.cpp";
    problem.javaFile = "Sum.java";
    return findAnswer({sources, {}, {}}, problem, {{{"sum.hpp", "ours"}}, {{"sum.cpp", "stub"}}});
}

Roster rosterOf(const std::string& text) {
    const TemporaryFolder folder;
    writeFile(folder.path() / "roster.csv", text);
    return readRoster(folder.path() / "roster.csv", "Week 1");
}

Download matched(Lms lms, const std::vector<Identity>& students, const std::string& roster) {
    Download download{lms, {}, {}};
    for (const Identity& student : students) download.handins.push_back({student});
    matchRoster(rosterOf(roster), download);
    return download;
}

}  // namespace

TEST(FileNames, TheUsualDamageIsUndone) {
    for (const char* name : {"Sum.CPP", "sum.cc", "sum (1).cpp", "sum-2.cpp", "sum.cpp.txt",
                             "sum - Copy.cpp", "Copy of sum.cpp", "sum.cpp.cpp",
                             "sum-0a1b2c3d-0000-1111-2222-333344445555.cpp", "ann_sum.cpp"}) {
        EXPECT_NE(fitOf(name, "sum.cpp"), NameFit::None) << name;
    }
    for (const char* name : {"sum.hpp", "summary.cpp", "sum_test.cpp", "sum.o", "Sum.java"})
        EXPECT_EQ(fitOf(name, "sum.cpp"), NameFit::None) << name;
}

TEST(FileNames, NumberedProblemsAreNotCopiesOfEachOther) {
    EXPECT_EQ(fitOf("part-2.cpp", "part-1.cpp"), NameFit::None);
    EXPECT_EQ(fitOf("part12.cpp", "part1.cpp"), NameFit::None);
    EXPECT_EQ(fitOf("Part-1 (2).cpp", "part-1.cpp"), NameFit::Respelled);
}

TEST(FileNames, PathsCannotEscape) { EXPECT_EQ(cleanPath("/../a\\..\\.\\b.cpp"), "a/b.cpp"); }

TEST(Answers, RivalsAreFlaggedButCopiesAndStubsAreNot) {
    const Answer rivals = answerAmong({{"old/sum.cpp", "one"}, {"sum.cpp", "two"}});
    EXPECT_EQ(rivals.flags, Strings{"sum.cpp was graded, but old/sum.cpp could be the answer too"});
    EXPECT_TRUE(answerAmong({{"sum (1).cpp", "one"}, {"sum.cpp", "one"}, {"build/sum.cpp", "two"}})
                    .flags.empty());
    const Answer java = answerAmong({{"java/Sum.java", "work"}, {"sum.cpp", "stub"}});
    EXPECT_EQ(java.language, Language::Java);
    EXPECT_TRUE(java.flags.empty());
}

TEST(Answers, HelpersAreFoundAndProvidedHeadersStayOurs) {
    const Answer answer = answerAmong(
        {{"include/Sum.hpp", "edited"},
         {"include/util.h", "x"},
         {"include/util.cpp", "y"},
         {"src/sum.cpp", "#include \"../include/Sum.hpp\"\n#include \"../include/util.h\"\n"}});
    ASSERT_EQ(answer.files.size(), 3U);
    EXPECT_EQ(answer.files[0].text, "#include \"sum.hpp\"\n#include \"util.h\"\n");
    EXPECT_FALSE(answer.files[1].compiled);
    EXPECT_TRUE(answer.files[2].compiled);
    EXPECT_EQ(answer.notes[0],
              "include/Sum.hpp differs from the provided sum.hpp; the original was used.");
}

TEST(Roster, IsReadAsSpreadsheetsSaveIt) {
    for (const char* text : {"Name,ID\nAnn Ash,007\n",
                             "\xef\xbb\xbf"
                             "Class list;\r\n;\r\nNAME;id\r\n Ann  Ash ;=\"007\"\r\n;\r\n",
                             "sep=\t\nLast name\tFirst name\tStudent ID\nAsh\tAnn\t'007\n"}) {
        const Roster roster = rosterOf(text);
        ASSERT_EQ(roster.students.size(), 1U) << text;
        EXPECT_EQ(roster.students[0].name + "/" + roster.students[0].sisId, "Ann Ash/007");
    }
}

TEST(Roster, RefusesWhatCannotBeKnown) {
    for (const char* text : {"Ann,1\n", "Name,ID\nAnn,1.23E+8\n", "Name,ID\nAnn,1\nBo,1\n",
                             "Name,ID\nAsh, Ann,1\n", "Name,ID\n"}) {
        EXPECT_THROW(rosterOf(text), InputError) << text;
    }
}

TEST(Roster, AWorksheetMayBeInAnyLanguage) {
    const Roster roster = rosterOf(
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung\nTeilnehmer/in41,Ann "
        "Ash,,,\"30,00\"\n");
    EXPECT_EQ(roster.students.at(0).lmsId, "41");
    EXPECT_EQ(roster.worksheet.value().gradeColumn, 3U);
}

TEST(Roster, AnLmsNumberIsNotTakenForAStudentNumber) {
    const Download download =
        matched(Lms::Moodle, {{"a", "Ann Ash", "2"}}, "Name,ID\n\"Ash, Ann\",1\nBo Birch,2\n");
    EXPECT_EQ(download.handins.at(0).student.sisId, "1");
    EXPECT_TRUE(download.handins.at(1).missing);
}

TEST(Roster, NamesakesAreNeverGuessed) {
    const Download download =
        matched(Lms::Canvas, {{"a", "ashann", "5"}},
                "Name,Email\nAnn Ash,one@example.test\nAnn Ash,two@example.test\n");
    EXPECT_EQ(download.handins.at(0).student.email, "");
    EXPECT_EQ(download.handins.at(0).flags,
              Strings{"the roster cannot tell this student from another of the same name"});
}

}  // namespace assay
