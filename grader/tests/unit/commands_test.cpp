#include <gtest/gtest.h>

#include "calls/command_run.hpp"
#include "calls/tool_output.hpp"
#include "harness/commands/test_report.hpp"
#include "toolchain/shell/tools.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

Strings namesOfTests(const std::vector<ReportedTest>& tests) {
    Strings names;
    for (const ReportedTest& test : tests) names.push_back(test.name);
    return names;
}

TEST(TestReport, HasEachTestWithItsFate) {
    const auto tests = readTestReport(R"(<testsuites><testsuite>
        <testcase classname="a" name="one"/>
        <testcase classname="a" name="one"><failure message="1 &lt; 2">at x</failure></testcase>
        <testcase name="broken"><error/></testcase>
        <testcase name="left"><skipped/></testcase>
        <testcase name="off" status="notrun"/></testsuite></testsuites>)")
                           .value();
    ASSERT_EQ(namesOfTests(tests), (Strings{"a.one", "a.one #2", "broken", "left", "off"}));
    using enum ReportedTest::Fate;
    const std::vector fates = {Passed, Failed, Failed, Skipped, Skipped};
    for (std::size_t at = 0; at < tests.size(); ++at) EXPECT_EQ(tests[at].fate, fates[at]) << at;
    EXPECT_EQ(tests[1].message, "1 < 2");
}

TEST(TestReport, IsNoneIfCutShortOrOfAnotherKind) {
    for (const char* text : {"", "<testsuite><testcase name='a'/>", "<html/>"})
        EXPECT_FALSE(readTestReport(text)) << text;
}

TEST(TestReport, MatchesVariantsByOrderOnlyIfThereAreAsMany) {
    const Strings listed = {"t[mean]", "t[mode]", "u[1]", "u[2]"};
    std::vector<ReportedTest> tests = {{"t[average]"}, {"t[mode]"}, {"u[2]"}};
    renameVariants(tests, listed);
    EXPECT_EQ(namesOfTests(tests), (Strings{"t[mean]", "t[mode]", "u[2]"}));
}

TEST(TestReport, AFailedCaseThatTheReferenceLacksFailsTheLast) {
    std::vector<ReportedTest> tests = {{"t[1]"}, {"t[2]"}, {"t[3]", ReportedTest::Fate::Failed}};
    renameVariants(tests, {"t[1]", "t[2]"});
    EXPECT_EQ(namesOfTests(tests), (Strings{"t[1]", "", "t[2]"}));
}

TEST(TestReport, ARenamedVariantIsNotTakenForTheTestThatHung) {
    const Strings listed = {"t[mean]", "t[mode]", "u[1]", "u[2]", "v"};
    EXPECT_EQ(firstUnreported({{"t[average]"}}, listed), "t[mode]");
    EXPECT_EQ(firstUnreported({{"t[average]"}, {"t[mode]"}, {"u[1]"}}, listed), "u[2]");
    EXPECT_EQ(firstUnreported({{"t[a]"}, {"t[b]"}, {"t[c]"}}, listed), "u[1]");
    EXPECT_EQ(firstUnreported({{"t[a]"}, {"v"}}, {"t[mean]", "v"}), std::nullopt);
}

TEST(ToolOutput, TheLastExceptionAndTheInnermostOwnLineExplainATraceback) {
    const std::string errors =
        "Traceback (most recent call last):\n  File \"p.py\", line 2, in f\n    g()\nKeyError: "
        "1\n\n"
        "Traceback (most recent call last):\n  File \"p.py\", line 9, in <module>\n    f()\n"
        "  File \"p.py\", line 4, in f\n    json.loads(x)\n"
        "  File \"/usr/lib/json.py\", line 70, in loads\n    raise\nValueError: no\n";
    EXPECT_EQ(findCrash(errors, 1).value().detail, "ValueError\nstd::exception\nno");
    EXPECT_EQ(placeOfCrash(errors, {"p.py"}).line, 4);
    EXPECT_FALSE(findCrash(errors, 0));
}

TEST(ToolOutput, FindingsOfTheUsualLintersAreOnOwnLines) {
    const auto findings = findingsIn(
        "./p.py:3:1: F401 unused\n"
        "src/a.c:4:2: error: code should be clang-formatted\n"
        "a.c:5:2: note: here\n"
        "[WARN] Main.java:6:9: Missing a comment. [Javadoc]\n"
        "test_p.py:7:1: E302 blank lines\n",
        {"p.py", "src/a.c", "src/Main.java"});
    Strings seen;
    for (const auto& [place, message] : findings)
        seen.push_back(place.file + ":" + std::to_string(place.line) + " " + message);
    EXPECT_EQ(seen, (Strings{"p.py:3 F401 unused", "src/a.c:4 code should be clang-formatted",
                             "src/Main.java:6 Missing a comment. [Javadoc]"}));
}

TEST(ToolOutput, NamesWhatIsMissing) {
    EXPECT_EQ(absentProgramsIn("bash: line 1: ruff: command not found\n"
                               "make: clang: No such file or directory\n"
                               "cat: in.txt: No such file or directory\n"),
              (Strings{"ruff", "clang"}));
    EXPECT_EQ(shell::programsOf("CC=gcc make all && ./t | grep x"), (Strings{"make", "grep"}));
}

class CommandClockTest : public testing::Test {
protected:
    CommandClockTest() {
        job.subject = Subject::Submission;
        job.limits.cpuSeconds = 2;
        job.referenceSeconds.cpu = 0.5;
    }

    void finish(Ending ending, double seconds) {
        Reply reply;
        reply.ending = ending;
        reply.seconds.cpu = seconds;
        clock.note({}, reply);
    }

    CheckerJob job;
    CommandClock clock{job};
};

TEST_F(CommandClockTest, ConfirmsATimeoutWithTwiceTheTime) {
    EXPECT_EQ(clock.allow({}).cpuSeconds, 7);
    finish(Ending::OutOfTime, 7);
    EXPECT_EQ(clock.allow({}).cpuSeconds, 14);
    finish(Ending::OutOfTime, 14);
    EXPECT_EQ(clock.allow({}).cpuSeconds, 7);
}

TEST_F(CommandClockTest, GivesNoVerdictOnARunThatNeededItsExtraTime) {
    finish(Ending::OutOfTime, 7);
    EXPECT_NO_THROW(finish(Ending::Returned, 6));
    finish(Ending::OutOfTime, 7);
    EXPECT_THROW(finish(Ending::Returned, 8), GraderError);
}

}  // namespace
}  // namespace assay
