#include "course/roster/roster.hpp"

#include <gtest/gtest.h>

#include "course/lms/layouts.hpp"
#include "course/lms/local_time.hpp"
#include "course/roster/cells.hpp"
#include "course/roster/exports.hpp"
#include "course/roster/match.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

Roster rosterOf(const std::string& text) { return parseRoster(text, {"Week 1"}); }

std::string refusalOf(const std::string& text) {
    try {
        rosterOf(text);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

/// Who each file of a download goes to, in the order of the senders' labels: a roster key, a
/// team's name, "?" if that is unclear, or "-" for nobody.
std::string ownersOf(Lms lms, const Strings& paths, const std::string& text) {
    const Roster roster = rosterOf(text);
    const RosterIndex index(roster);
    std::vector<StoredFile> files;
    for (const std::string& path : paths) files.push_back({path});
    Strings names;
    Attempts attempts = lms == Lms::None ? sortPlain(files, names) : Attempts();
    for (const auto& [layout, sort] : lmsLayouts()) {
        if (layout == lms)
            attempts = sort(
                files,
                [&](const std::string& name, const std::string& id) {
                    return index.recognise(name, id);
                },
                names);
    }
    std::vector<Sender> senders;
    for (const auto& [label, byTime] : attempts) {
        const Sender& sender = byTime.begin()->second.sender;
        senders.push_back({lms, label, sender.identity, sender.naming});
    }
    for (const Owner& owner : index.ownersOf(senders)) {
        names.push_back(owner.kind == Owner::Kind::Student
                            ? roster.students[owner.index].identity.key +
                                  (owner.underOtherName ? "?" : "")
                        : owner.kind == Owner::Kind::Team    ? index.teams()[owner.index].name
                        : owner.kind == Owner::Kind::Unclear ? "?"
                                                             : "-");
    }
    return join(names, " ");
}

std::string timeIn(const char* text) {
    const auto time = parseLocalTime(text);
    return time ? toString(*time) : "none";
}

}  // namespace

TEST(Roster, IsReadAsSpreadsheetsSaveIt) {
    for (const char* text :
         {"Name,ID\nAnn Ash,007\n", "Class list;\n;\nNAME;id\n Ann  Ash ;=\"007\"\n;\n",
          "sep=\t\nLast name\tFirst name\tStudent ID\nAsh\tAnn\t'007\n"}) {
        const Roster roster = rosterOf(text);
        ASSERT_EQ(roster.students.size(), 1U) << text;
        EXPECT_EQ(roster.students[0].identity.key, "Ann-Ash-007");
    }
}

TEST(Roster, RefusesWhatCannotBeKnown) {
    for (const char* text : {"Ann,1\n", "Name,ID\nAnn,1.23E+8\n", "Name,ID\nAnn,1\nBo,1\n",
                             "Name,ID\nAsh, Ann,1\n", "Name,ID\n"})
        EXPECT_THROW(rosterOf(text), InputError) << text;
}

TEST(Roster, GitHubClassroomsIsNoWorksheet) {
    const Roster roster = rosterOf(
        "identifier,github_username,github_id,name\nCy Cedar,,,\nAnn "
        "Ash,aa,12,xX_a_Xx\nS17,bb,13,\n");
    EXPECT_EQ(roster.gradebook.lms, Lms::None);
    ASSERT_EQ(roster.students.size(), 3U);
    EXPECT_EQ(roster.students[1].identity.key, "Ann-Ash-aa");
    EXPECT_EQ(roster.students[2].identity.sisId, "S17");
}

TEST(Numbers, AreReadInTheUsersFormat) {
    for (const char* text : {"1000.5", "1,000.50", "1.000,50", "1 000,5", "1'000.5", "1000,500"})
        EXPECT_EQ(numberIn(text), Rational(2001, 2)) << text;
    for (const char* text : {"1,000", "", "ten", "1/2", "(read only)"})
        EXPECT_FALSE(numberIn(text)) << text;
}

TEST(Exports, GiveTheMaximumAndWhatIsThereAlready) {
    for (const auto& [lms, text] : std::vector<std::pair<Lms, const char*>>{
             {Lms::Canvas,
              "LastName,FirstName,ID,SIS User ID,Section,Week 10 (4),Week 1 (5)\n,,,,,,Manual "
              "Posting\n"
              "Points Possible,,,,,9,\"50,00\"\nAsh,Ann,1,S1,A,1,\"3,5\"\nStudent,Test,9,,A,,\n"},
             {Lms::Blackboard,
              "Username,week 1 [Total Pts: 50 Score] |12\nann,3.50\nx_previewuser,\n"},
             {Lms::Brightspace,
              "Username,Week 1 Scheme Symbol,Week 1 Points Grade <Numeric MaxPoints:50 "
              "Weight:2>,End-of-Line Indicator\n#ann,F,3.5,#\n"},
             {Lms::Moodle,
              "ID,Vollständiger Name,Status,Bewertung,Bestwertung\nTeilnehmer/in41,Ann "
              "Ash,,\"3,50\",\"50,00\"\n"}}) {
        const Roster roster = rosterOf(text);
        EXPECT_EQ(roster.gradebook.lms, lms);
        EXPECT_EQ(roster.gradebook.maximum, Rational(50)) << text;
        ASSERT_EQ(roster.students.size(), 1U) << text;
        EXPECT_EQ(roster.students[0].record.points, Rational(7, 2)) << text;
    }
}

TEST(Exports, AScaleThatIsNotPointsIsRefused) {
    const std::string canvas = "Student,ID,SIS User ID,Week 1 (5)\nPoints Possible,,,";
    for (const auto& [text, said] : std::vector<std::pair<std::string, const char*>>{
             {canvas + "\nAnn,1,S1,\n", "is out of ''"},
             {canvas + "0.00\nAnn,1,S1,\n", "is out of '0.00'"},
             {canvas + "\"1,000\"\nAnn,1,S1,\n", "is out of '1,000'"},
             {"Student,ID,SIS User ID,Week 1 (5),Week 1 (6)\nAnn,1,S1,,\n", "--column"},
             {"Username,Week 1 [Total Pts: 5 Letter] |12\nann,\n", "does not take points"},
             {"Username,Week 1 Grade Symbol,End-of-Line Indicator\n#ann,,#\n",
              "does not take points"},
             {"Identifier,Full name,Grade,Scale\nParticipant 1,Ann,,\"Poor\nGood\"\n",
              "out of 'Poor Good'"},
             {"識別子,氏名,状態,評点,尺度,変更可,更新\n参加者1,杏,,,\"不可\n可\",はい,-\n",
              "out of '不可 可'"}}) {
        EXPECT_TRUE(contains(refusalOf(text), said)) << refusalOf(text);
    }
}

TEST(Worksheet, IsReadInAnyLanguage) {
    Roster roster = rosterOf(
        "識別子,氏名,メール,状態,グループ,評点,最大評点,変更可,最終更新 (提出),最終更新 "
        "(評定),コメント\n"
        "参加者11,山田 杏,a@example.test,提出済み - 延長: 2026年 12月 8日(火曜日) "
        "09:00,赤,,100.00,Yes,2026年 12月 5日(土曜日) 22:35,-,\n"
        "参加者12,森 望,b@example.test,提出なし,青,100.00,100.00,Yes,-,-,\n");
    findWorksheetGroups(roster, {"赤"});
    const RosterEntry& first = roster.students.at(0);
    EXPECT_EQ(first.identity.key + first.identity.email + first.group,
              "山田-杏-11a@example.test赤");
    EXPECT_EQ(toString(first.record.submitted.value_or(Timestamp())), "2026-12-05 22:35:00");
    EXPECT_EQ(asWritten(first.record.extension.value_or(Timestamp())), "2026-12-08 09:00");
    EXPECT_FALSE(roster.students.at(1).record.handedIn);
    const Worksheet sheet = roster.gradebook.worksheet.value_or(Worksheet());
    EXPECT_EQ(sheet.gradeColumn, 5U);
    EXPECT_EQ(sheet.feedbackColumn, 10U);
}

TEST(Worksheet, ItsColumnsMayHaveBeenMoved) {
    const Roster roster =
        rosterOf("Maximum grade,Full name,Identifier,Grade\npoints,,,\n50,Ann,Participant 7,3\n");
    EXPECT_EQ(roster.gradebook.maximum, Rational(50));
    EXPECT_EQ(roster.students.at(0).identity.key, "Ann-7");
    EXPECT_EQ(roster.students.at(0).record.mark, "3");
}

TEST(Teams, AreOneHoweverTheirNameIsTyped) {
    const Roster roster = rosterOf("Name,Team\nA,Café\nB,cafe\u0301.\nC,Café+\n");
    EXPECT_EQ(RosterIndex(roster).teams().at(0).members, (std::vector<std::size_t>{0, 1}));
}

TEST(LocalTime, IsReadInAnyLanguage) {
    for (const char* text : {"Saturday, 5 December 2026, 10:35 PM",
                             "Saturday, December 5, 2026, 10:35\u202fpm",
                             "Dec 5, 2026 1035 PM",
                             "5 December, 2026 1035 PM",
                             "05 Dec 2026 2235",
                             "Samstag, 5. Dezember 2026, 22:35",
                             "5 déc. 2026 22 h 35",
                             "sábado, 5 de diciembre de 2026, 10:35 p. m.",
                             "sábado, 5 dez. 2026, 22:35",
                             "dissabte, 5 de desembre 2026, 22:35",
                             "суббота, 5 декабря 2026, 22:35",
                             "lauantaina 5. joulukuuta 2026, 22.35",
                             "2026. december 5., szombat, 22:35",
                             "2026年12月5日 星期六 下午10:35",
                             "2026년 12월 5일(토요일) 오후 10:35",
                             "Thứ Bảy, 5 tháng 12 2026, 10:35 PM",
                             "5 Aralık 2026, Cumartesi, 22:35",
                             "السبت، 5 ديسمبر 2026، 10:35 م",
                             "Σάββατο, 5 Δεκεμβρίου 2026, 10:35 μμ",
                             "5.12.2026 22:35"}) {
        EXPECT_EQ(timeIn(text), "2026-12-05 22:35:00") << text;
    }
    EXPECT_EQ(timeIn("Dec 5, 2026 1205 AM"), "2026-12-05 00:05:00");
    EXPECT_EQ(timeIn("czwartek, 5 listopada 2026, 9:05"), "2026-11-05 09:05:00");
    EXPECT_EQ(timeIn("ponedjeljak, 5. listopada 2026., 9:05"), "2026-10-05 09:05:00");
    for (const char* text : {"05/12/2026 22:35", "-", "5 December 2026", "31 November 2026, 10:00",
                             "5 ธันวาคม 2569, 22:35"})
        EXPECT_EQ(timeIn(text), "none") << text;
}

TEST(Matching, AnLmsNumberIsNotTakenForAStudentNumber) {
    EXPECT_EQ(ownersOf(Lms::Moodle, {"Ann Ash_2_assignsubmission_file/a"},
                       "Name,ID\n\"Ash, Ann\",1\nBo Birch,2\n"),
              "Ash-Ann-1");
}

TEST(Matching, NamesakesAreNeverGuessed) {
    const char* roster = "Name,Username\nAnn Ash,aa1\nAnn Ash,aa2\n";
    EXPECT_EQ(ownersOf(Lms::Canvas, {"ashann_5_9_a.cpp"}, roster), "?");
    EXPECT_EQ(ownersOf(Lms::None, {"aa1/a", "Ann Ash/a"}, roster), "? Ann-Ash-aa1");
    EXPECT_EQ(ownersOf(Lms::Brightspace, {"7-9 - aa2 Ann Ash - Dec 5, 2026 935 PM/a"}, roster),
              "Ann-Ash-aa2");
}

TEST(Matching, AMoodleGroupsIdIsNotAParticipants) {
    const Strings files = {"Default group_assignsubmission_file/a",
                           "Team Red_12_assignsubmission_file/a"};
    EXPECT_EQ(ownersOf(Lms::Moodle, files,
                       "Identifier,Full name,Group,Grade,Maximum grade\nParticipant "
                       "11,Ann,Team_Red,,4\nParticipant 12,Bo,Default group,,4\n"),
              "Default group Team_Red");
    EXPECT_EQ(ownersOf(Lms::Moodle, files,
                       "Identifier,Full name,Grade,Maximum grade\nParticipant 12,Bo,,4\n"),
              "- ?");
    EXPECT_EQ(ownersOf(Lms::Moodle, {"Participant_12_assignsubmission_file/a"},
                       "Identifier,Status,Grade,Maximum grade\nParticipant 12,,,4\n"),
              "12");
}

TEST(Matching, TheRosterDecidesHowANameIsSplit) {
    const std::string canvas =
        "Student,ID,SIS User ID,Group\nAnn Ash,1,,\nBo Birch,102,,team_1\nCy Cedar2,103,,\n";
    EXPECT_EQ(ownersOf(Lms::Canvas, {"team_1_102_900_a.cpp"}, canvas), "team_1");
    EXPECT_EQ(ownersOf(Lms::Canvas, {"ashann_1_102_900_a.cpp"}, canvas), "Ann-Ash-1");
    EXPECT_EQ(
        ownersOf(Lms::Canvas,
                 {"cedar2_cy103_question_7_900_a.cpp", "ash_ann1_question_7_901_a.cpp"}, canvas),
        "Ann-Ash-1 Cy-Cedar2-103");
    EXPECT_EQ(ownersOf(Lms::Canvas, {"blue_1_900_a.cpp"}, canvas), "Ann-Ash-1?");
    const char* logins = "Username\nash\nann-ash\nbo\nvan_dyke\ndyke\n";
    EXPECT_EQ(
        ownersOf(Lms::None, {"cs1-hw-1-ann-ash/a", "cs1-hw-1-bo/a", "cs1-hw-1-mary-ash/a"}, logins),
        "ann-ash bo -");
    EXPECT_EQ(
        ownersOf(Lms::None, {"cs1-hw1-A-Ash/a"},
                 "username,first_name,last_name,email,section,github_id\na-ash,Ann,Elm,,A,7\n"),
        "Ann-Elm-a-ash");
    EXPECT_EQ(ownersOf(Lms::None, {"hw-ann-ash/a"}, logins), "?");
    EXPECT_EQ(ownersOf(Lms::None, {"mary-ash/a", "bo/a", "dyke/a"}, logins), "bo dyke -");
    EXPECT_EQ(ownersOf(Lms::Blackboard, {"HW_van_dyke_attempt_2026-12-05-22-35-00_a"},
                       "Username\nvan_dyke\n"),
              "van_dyke");
    EXPECT_EQ(ownersOf(Lms::Blackboard, {"HW_van_dyke_attempt_2026-12-05-22-35-00_a"}, logins),
              "?");
}

TEST(Matching, BrightspacesSeparatorsVary) {
    for (const char* path :
         {"7-9 - N0400 - Ann May- 5 December 2026 935 PM - a.cpp",
          "7-9 - N0400_Ann_May_Dec 5, 2026 935 PM_a.cpp",
          "7-9 - Ann May - Dec 5, 2026 9_35 PM/a.cpp", "7-9 - Ann May - 2026-12-05 2135/a.cpp"}) {
        EXPECT_EQ(ownersOf(Lms::Brightspace, {path}, "Name,ID\nAnn May,N0400\n"), "Ann-May-N0400")
            << path;
    }
}

TEST(Matching, ANumberOrALoginMayStandBesideTheName) {
    const char* roster = "Name,ID\nAnn Ash,40001\nBo Birch,40002\nCy Cedar,\n";
    for (const auto& [name, owner] :
         std::vector<std::pair<std::string, const char*>>{{"40001 - Ann Ash", "Ann-Ash-40001"},
                                                          {"Ash, Ann 40001", "Ann-Ash-40001"},
                                                          {"aash Ann Ash", "Ann-Ash-40001"},
                                                          {"40002 Bobby Birch", "Bo-Birch-40002"},
                                                          {"777 Cy Cedar", "Cy-Cedar"},
                                                          {"40002 Ann Ash", "?"},
                                                          {"50000 Ann Ash", "-"},
                                                          {"Mary Ann Ash", "-"}}) {
        EXPECT_EQ(ownersOf(Lms::Brightspace,
                           {"7-9 - " + name + " - 5 December 2026 935 PM - a - b.cpp"}, roster),
                  owner)
            << name;
    }
}

}  // namespace assay
