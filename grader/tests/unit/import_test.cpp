#include <gtest/gtest.h>

#include "import/course_layout.hpp"
#include "import/criteria.hpp"
#include "import/draft.hpp"
#include "import/marked_work.hpp"
#include "import/preconditions.hpp"
#include "import/printed_verdicts.hpp"
#include "import/public_part.hpp"
#include "import/script_files.hpp"
#include "import/test_files.hpp"
#include "temporary_folder.hpp"
#include "util/error.hpp"

namespace assay::importing {
namespace {

Strings pathsOf(const Files& files) {
    Strings paths;
    for (const auto& [path, text] : files) paths.push_back(path);
    return paths;
}

Strings casesIn(const Strings& paths) {
    Files files;
    for (const std::string& path : paths) files[path] = path;
    Strings found;
    for (const FoundCase& one : takeCases(files))
        found.push_back(one.name + "=" + (one.parts.contains(".ans") ? one.parts.at(".ans") : ""));
    for (const std::string& path : pathsOf(files)) found.push_back("left " + path);
    return found;
}

TEST(ImportCases, PairsInputsAndAnswersAsCoursesNameThem) {
    EXPECT_EQ(casesIn({"t/1.in", "t/1.out", "t/2.in", "t/2.ans", "t/2.out", "t/3.in"}),
              (Strings{"1=t/1.out", "2=t/2.ans", "3="}));
    EXPECT_EQ(casesIn({"Input1.txt", "Output1.txt", "input10.txt", "expected_output10.txt"}),
              (Strings{"Input1=Output1.txt", "input10=expected_output10.txt"}));
    EXPECT_EQ(casesIn({"in/a.txt", "out/a.txt", "in/big/b.txt", "out/big/b.txt"}),
              (Strings{"a=out/a.txt", "big/b=out/big/b.txt"}));
    EXPECT_EQ(casesIn({"Makefile.in", "config.h.in", "input.txt"}),
              (Strings{"left Makefile.in", "left config.h.in", "left input.txt"}));
}

TEST(ImportCases, AFileThatTheCodeOpensIsNoStandardInput) {
    Files files = {{"a.c", R"(open("scores.in"), open("input.txt"), open("output.txt"))"},
                   {"scores.in", "1"},
                   {"input.txt", "2"},
                   {"output.txt", "3"}};
    const std::vector<FoundCase> cases = takeCases(files);
    ASSERT_EQ(cases.size(), 1);
    EXPECT_EQ(pathsOf(cases[0].parts), (Strings{".files/input.txt", ".in", ".written/output.txt"}));
    EXPECT_EQ(pathsOf(files), (Strings{"a.c", "scores.in"}));
}

TEST(ImportCases, AFolderOfInputsThatTheTestsNameIsTheirData) {
    const auto casesBeside = [](const char* test) {
        Files files = {{"test_inputs/1.json", ""},
                       {"test_outputs/1.json", ""},
                       {"t/2.in", ""},
                       {"t/2.out", ""}};
        return takeCases(files, {{"test.py", test}}).size();
    };
    EXPECT_EQ(casesBeside("open(join('test_inputs', name)), 't'"), 1);
    EXPECT_EQ(casesBeside("open(f'test_inputs/{n}.json')"), 1);
    EXPECT_EQ(casesBeside("open(join('t', name + '.in'))"), 1);
    EXPECT_EQ(casesBeside("def test_inputs(): pass"), 2);
}

TEST(ImportTests, AFrameworksHeaderMayMakeTheirMain) {
    const Files headers = {
        {"lib/macro.hpp", "#define RUN() int main() { return run(); }\n#define CHECK(x) x\n"},
        {"whole.h", "int main(void) { return run(); }"}};
    EXPECT_TRUE(isTestProgram("#include \"macro.hpp\"\nRUN()", headers));
    EXPECT_TRUE(isTestProgram("#include \"whole.h\"\n", headers));
    EXPECT_FALSE(isTestProgram("#include \"macro.hpp\"\nvoid helper() { CHECK(1); }", headers));
    EXPECT_FALSE(isTestProgram("RUN()", headers));
}

TEST(ImportScripts, AreInTheLanguageOfTheTests) {
    const Files files = {{"lab.py", ""}, {"ui/a.js", ""}, {"ui/b.js", ""}, {"run.sh", ""}};
    EXPECT_EQ(usualScriptEnding(files, {{"test.sh"}, {"test.py"}}), ".py");
    EXPECT_EQ(usualScriptEnding(files, {{"test.sh"}}), ".js");
}

TEST(ImportStubs, KeepNoStatementOfTheSolution) {
    const std::string solution = R"(#pragma once
#include <vector>
class Box {
public:
    Box(int n) : size_{n * 77}, items_(77) { grow(77); }
    ~Box() { release(77); }
    int size() const noexcept { return 77; }
    Box& operator=(const Box& other) { /* 77 } */ return *this; }
    template <class T = int> T first(const char* text = "{") { if (text) { return 77; } }
};
)";
    const std::string stub = stubOf(solution, rowOf(Language::Cpp), PrivateParts::Dropped);
    EXPECT_FALSE(contains(stub, "77")) << stub;
    EXPECT_TRUE(stub.starts_with("#pragma once\n#include <vector>\n#include <stdexcept>\n"));
    EXPECT_TRUE(contains(stub, "noexcept {\n        return {};"));
    EXPECT_TRUE(contains(stub, "operator= is not written yet"));
    EXPECT_TRUE(
        contains(stubOf(solution, rowOf(Language::Cpp), PrivateParts::Kept), "items_(77) {"));
}

TEST(ImportStubs, ReturnOnlyWhatANoexceptFunctionCan) {
    const std::map<std::string, std::string> bodies = {
        {"template <class T> Box<T>::Box(Box&& other) noexcept : n(1) {}", "/* TODO */"},
        {"auto Box::operator=(Box&& other) noexcept -> Box& {}", "throw"},
        {"auto f() noexcept -> void {}", "/* TODO */"},
        {"bool Box::operator&&(Box) noexcept {}", "return {};"},
        {"int f(std::vector<int> all = {}) { return 77; }", "throw"}};
    for (const auto& [function, start] : bodies)
        EXPECT_TRUE(contains(stubOf(function, rowOf(Language::Cpp), PrivateParts::Dropped),
                             "{\n    " + start))
            << function;
}

TEST(ImportStubs, KeepTheInterfaceAndItsDocumentationOnly) {
    const Files stubs =
        publicPartOf({{"box.h",
                       "class Box {\npublic:\n    /// Its size.\n    int size();\nprivate:\n    // "
                       "secret\n    int secretGrow(int n);\n    int secret_;  // secret\n};\n"},
                      {"box.cpp",
                       "// secret plan\n#include \"box.h\"\n#define SECRET 7\nstatic int "
                       "secretMemo[SECRET];\nint secretHelp() { return 1; }\n\n"
                       "// secret way\nint Box::size() { return 1; }\nint Box::secretGrow(int n) { "
                       "return n; }\n"},
                      {"lone.c",
                       "// secret plan\n\ntypedef int Count;\n\n// Doubles n.\nCount twice(Count "
                       "n) { return n; }\nstatic int secret() { return 0; }\n"}},
                     {}, PrivateParts::Dropped);
    EXPECT_EQ(stubs.at("box.h"),
              "class Box {\npublic:\n    /// Its size.\n    int size();\nprivate:\n};\n");
    EXPECT_EQ(stubs.at("box.cpp"), "#include \"box.h\"\n\nint Box::size() { return 1; }\n");
    EXPECT_EQ(stubs.at("lone.c"),
              "typedef int Count;\n\n// Doubles n.\nCount twice(Count n) { return n; }\n");
}

TEST(ImportPreconditions, AreAssertedOrAskedAbout) {
    const std::map<std::string, std::string> conditions = {
        {"Sums. Precondition: 0 <= k <= n.", "0 <= k && k <= n"},
        {"@pre n is positive", "n > 0"},
        {"Assumes that the list is sorted.", ""},
        {"Assumes n > 0 or k > 0.", ""},
        {"Returns 0 if n < 0.", "none"},
        {"Throws unless n >= 0, which must be checked.", "none"}};
    for (const auto& [comment, condition] : conditions) {
        Files solution = {{"f.c", "int f(int n, int k) { return n; }"}};
        const auto found =
            assertPreconditions(solution, {{"f.h", "// " + comment + "\nint f(int n, int k);"}});
        EXPECT_EQ(found.empty() ? "none" : found[0].condition, condition) << comment;
        EXPECT_EQ(contains(solution["f.c"], "{ assert(" + condition + "); return"),
                  contains(condition, " "))
            << comment;
    }
}

Strings rowsOf(const std::vector<DraftCriterion>& criteria) {
    Strings rows;
    for (const DraftCriterion& one : criteria) {
        rows.push_back(join({one.id, one.points.exact(), join(one.checks, ",")}, " ") +
                       (one.proportional ? " shared" : "") + (one.hidden ? " hidden" : ""));
    }
    return rows;
}

TEST(ImportCriteria, FollowSuitesTagsAndFolders) {
    EXPECT_EQ(rowsOf(criteriaFor({{"Add.One"}, {"Add.Two"}, {"All/Sub.Each/0"}}, {})),
              (Strings{"add 2 Add.* shared", "sub 1 */Sub.*"}));
    EXPECT_EQ(rowsOf(criteriaFor({{"a b", {"[weight=2.5]", "[png]"}, false, "t.cpp"},
                                  {"c d", {"[png]", "[weight=2.5]"}, false, "t.cpp"},
                                  {"e f", {"[3pts]"}, false, "hidden_tests.cpp"},
                                  {"slow", {"[.]"}, true, "t.cpp"}},
                                 {})),
              (Strings{"png 5 [png] shared", "hidden_tests 3 e f hidden"}));
    EXPECT_EQ(rowsOf(criteriaFor({{"cases/open/1"}, {"cases/secret/1"}}, {})),
              (Strings{"open 1 cases/open/*", "secret 1 cases/secret/* hidden"}));
}

TEST(ImportCriteria, OfOneGroupWithTwoWeightsHaveTwoTitles) {
    const auto criteria = criteriaFor(
        {{"a b", {"[weight=1]"}, false, "t.cpp"}, {"c d", {"[weight=3]"}, false, "t.cpp"}}, {});
    EXPECT_EQ(criteria.at(0).title, "1-point t");
    EXPECT_EQ(criteria.at(1).title, "3-point t");
}

TEST(ImportCriteria, GiveUnwrittenCodeNothingAndShowNoHiddenCheck) {
    EXPECT_EQ(rowsOf(criteriaFor({{"A.Empty"}, {"A.Full"}}, {"A.Empty"})),
              (Strings{"a 1 A.Full", "a_rest 1 A.Empty,A.Full"}));
    EXPECT_EQ(
        rowsOf(criteriaFor({{"cases/hidden/1"}, {"cases/a/1"}, {"cases/b/1"}}, {"cases/a/1"}))[1],
        "a 1 cases/a/1,cases/b/1");
}

TEST(ImportCases, ACommandLineKeepsItsPartsAndLeavesItsData) {
    Files files = {{"tests/1.run", "./p tests/1.in"},
                   {"tests/1.in", "a"},
                   {"tests/1.out", "b"},
                   {"tests/1.rc", "0"},
                   {"tests/1a.in", "c"},
                   {"p.c", ""}},
          data;
    const std::vector<FoundCase> cases = takeCommandLineCases(files, data);
    ASSERT_EQ(cases.size(), 1U);
    EXPECT_EQ(cases[0].name, "1");
    EXPECT_EQ(pathsOf(cases[0].parts), (Strings{".ans", ".run", ".status"}));
    EXPECT_EQ(pathsOf(data), (Strings{"tests/1.in", "tests/1a.in"}));
    EXPECT_EQ(pathsOf(files), Strings{"p.c"});
}

TEST(ImportLayout, TheSolutionGoesWhereTheTestsLookForIt) {
    const auto separated = [](Files files) {
        CourseFolder course{"", std::move(files)};
        separateSolution(course);
        Strings words;
        for (const auto& [path, text] : course.solution) {
            const bool isGiven = course.starter && course.starter->contains(path);
            if (text == "done" || isGiven)
                words.push_back(
                    join({path, "=", text, isGiven ? "<" + course.starter->at(path) : ""}, ""));
        }
        return join(words, " ");
    };
    EXPECT_EQ(separated({{"solution/a.c", "done"}, {"skel/a.c", "todo"}, {"marks.csv", ""}}),
              "skel/a.c=done<todo");
    EXPECT_EQ(
        separated({{"a_solution.py", "done"}, {"a.py", "todo"}, {"marks.csv", ""}, {"b.py", ""}}),
        "a.py=done<todo");
    EXPECT_EQ(separated({{"solution.py", "done"}, {"test.py", "run('./a.py')"}}), "a.py=done");
    EXPECT_EQ(separated({{"solution.py", "done"}, {"test.py", "import solution"}}),
              "solution.py=done");
    EXPECT_EQ(separated({{"solution/a.c", "done"}, {"tests/1.run", "../solution/a"}}),
              "solution/a.c=done");
    EXPECT_EQ(separated({{"solution/a.py", "done"}, {"wrong/a.py", "wrong"}}), "a.py=done");
}

TEST(ImportLayout, AnUnnamedSolutionReplacesTheStubThatTheTestsUse) {
    const auto workBeside = [](const char* test) {
        CourseFolder course{
            "",
            {{"solution.c", "int f() { return 1; }"}, {"f.c", "int f() {}"}, {"test_f.c", test}}};
        separateSolution(course);
        return course.solution.at("f.c");
    };
    EXPECT_EQ(workBeside("#include \"f.c\""), "int f() { return 1; }");
    EXPECT_EQ(workBeside("#include \"f.c\"\n#include \"solution.c\""), "int f() {}");
    EXPECT_EQ(workBeside("int f();"), "int f() {}");
}

TEST(ImportLayout, TheBuildIsTheWorkOnlyIfNoCodeIs) {
    const auto buildWith = [](const char* stub) {
        CourseFolder course{"",
                            {{"solution/a.c", "done"},
                             {"solution/Makefile", "done"},
                             {"skel/a.c", stub},
                             {"skel/Makefile", "todo"}}};
        separateSolution(course);
        return buildToBeWritten(course);
    };
    EXPECT_EQ(buildWith("done"), "skel/Makefile");
    EXPECT_EQ(buildWith("todo"), "");
}

TEST(ImportLayout, IncludesFollowTheSolutionsFiles) {
    CourseFolder course{"",
                        {{"solution/a.sol.c", "#include \"a.sol.h\"\n#include \"data.sol.h\"\n"},
                         {"solution/a.sol.h", "done"},
                         {"a.c", "todo"},
                         {"a.h", "todo"}}};
    separateSolution(course);
    EXPECT_EQ(course.solution.at("a.c"), "#include \"a.h\"\n#include \"data.sol.h\"\n");
}

TEST(ImportLayout, AStarterThatIsTheSolutionIsDroppedIfTestsCanShowThat) {
    const Files tested = {{"a.py", "done"}, {"test_a.py", "tests"}};
    const auto after = [](const Files& solution, const Files& starter) {
        CourseFolder course{"", solution, starter};
        dropSolvedStarter(course);
        return course;
    };
    Files larger = tested;
    larger["large.txt"] = "7";
    EXPECT_FALSE(after(larger, tested).starter);
    EXPECT_EQ(after(larger, tested).withheld, std::set<std::string>{"large.txt"});
    EXPECT_TRUE(after(tested, {{"a.py", "todo"}, {"test_a.py", "tests"}}).starter);
    EXPECT_TRUE(after(tested, {{"a.py", "done"}}).starter);
    EXPECT_TRUE(after({{"a.py", "done"}}, {{"a.py", "done"}}).starter);
}

TEST(ImportRubric, ATaskThatIsOneSmallEditHasNoNearMisses) {
    const auto hasNone = [](const char* stub) {
        Draft draft;
        draft.reference["a.c"] =
            "int sum(int n) { int all = 0; while (n > 0) all += n--; return all; }";
        draft.stubs = Files{{"a.c", stub}};
        draft.problems.push_back({"a", DraftProblem::Judge::Suite, {"a.c"}});
        return contains(rubricOf(draft), "near_miss: 0%");
    };
    EXPECT_TRUE(hasNone("int sum(int n) { int all = 0; while (n > 1) all += n--; return all; }"));
    EXPECT_FALSE(hasNone("int sum(int n) { return 0; }"));
}

TEST(ImportMarks, WhatIsMarkedIsCutOut) {
    EXPECT_EQ(
        withoutMarkedParts("A.java", "a\n  // BEGIN STRIP\n  b\n  // END STRIP\n  // STUDENT c;\n"),
        "a\n  // TODO\n  c;\n");
    EXPECT_EQ(
        withoutMarkedParts("a.py", "def f():\n  ### BEGIN SOLUTION\n  b\n  ### END SOLUTION\n"),
        "def f():\n  raise NotImplementedError  # TODO\n");
    EXPECT_EQ(withoutMarkedParts("a.c", "/* SOLUTION START */\nb\n/* SOLUTION END */\n"),
              "// TODO\n");
    EXPECT_EQ(withoutMarkedParts("a.c", "// begin solution by sorting\nb"),
              "// begin solution by sorting\nb");
    EXPECT_THROW(withoutMarkedParts("a.c", "// BEGIN SOLUTION\nb\n"), InputError);
}

TEST(ImportMarks, TheyMakeNoStarterIfSomeWorkIsUnmarked) {
    const std::string marked = "# BEGIN SOLUTION\nb\n# END SOLUTION\n";
    CourseFolder course{"", {{"a.py", marked}, {"test_a.py", marked}, {"marks.csv", "9"}}};
    CourseFolder wider = course;
    followMarks(course);
    EXPECT_EQ(pathsOf(course.starter.value_or(Files())), (Strings{"a.py", "test_a.py"}));
    wider.solution["b.py"] = "work";
    followMarks(wider);
    EXPECT_FALSE(wider.starter);
    EXPECT_EQ(wider.withheld, std::set<std::string>{"test_a.py"});
}

TEST(ImportMarks, OneThatIsNotFollowedMakesNoStarterAndHidesATest) {
    EXPECT_EQ(withoutMarkedParts("a.py", "# BEGIN SOLUTION NO PROMPT\nb\n# END SOLUTION (1)\n"),
              "# TODO\n");
    const std::string marked = "# BEGIN SOLUTION\nb\n# END SOLUTION\n";
    for (const char* other : {"c = 1  # SOLUTION\n", "# BEGIN PROBLEM 2\nc\n# END PROBLEM 2\n",
                              "/* BEGIN SOLUTION */ c; /* END SOLUTION */\n"}) {
        CourseFolder course{"", {{"a.py", marked + other}, {"test_a.py", "  # HIDDEN\n"}}};
        followMarks(course);
        EXPECT_FALSE(course.starter) << other;
        EXPECT_EQ(course.withheld, std::set<std::string>{"test_a.py"});
    }
}

TEST(ImportMarks, AStarterMayHaveThemButNotWhatTheyHide) {
    const auto follow = [](const std::string& solved, const std::string& given) {
        const auto filesWith = [](const std::string& code) {
            return Files{{"a.py", "# BEGIN SOLUTION\n" + code + "\n# END SOLUTION\n"}};
        };
        CourseFolder course{"", filesWith(solved), filesWith(given)};
        followMarks(course);
    };
    EXPECT_NO_THROW(follow("return 1", "return 0"));
    EXPECT_NO_THROW(follow("pass", "pass"));
    EXPECT_THROW(follow("return 1", "  return 1"), InputError);
}

TEST(ImportMarks, AnAcademyTaskNamesItsGapsAndHiddenFiles) {
    const TemporaryFolder folder;
    const auto read = [&](int offset) {
        writeFile(folder.path() / "a.py", "s = '\u00e9\U0001f600'\nn = 42\n");
        writeFile(folder.path() / "test_a.py", "");
        writeFile(folder.path() / academyManifest,
                  "files:\n- {name: test_a.py, visible: false}\n- name: a.py\n  placeholders:\n"
                  "  - {length: 2, placeholder_text: todo, offset: " +
                      std::to_string(offset) + "}\n");
        return readCourseFolder(folder.path(), std::nullopt);
    };
    EXPECT_EQ(read(14).starter, (Files{{"a.py", "s = '\u00e9\U0001f600'\nn = todo\n"}}));
    EXPECT_EQ(read(14).withheld, std::set<std::string>{"test_a.py"});
    EXPECT_THROW(read(99), InputError);
}

TEST(ImportScripts, TestsAreToldFromHelpersAndWork) {
    Files files = {{"test_a.py", "def test_a(): assert 1"},
                   {"test_data.py", "X = 1"},
                   {"run_tests.sh", "true"},
                   {"make-test-data.sh", "true"},
                   {"primes.py", "def test_prime(n): assert n"},
                   {"contest.py", "print(1)"}};
    Strings tests;
    for (const FoundTest& test : takeScriptTests(files)) tests.push_back(test.path);
    EXPECT_EQ(tests, (Strings{"run_tests.sh", "test_a.py"}));
    EXPECT_EQ(pathsOf(files), (Strings{"contest.py", "primes.py"}));
}

TEST(ImportScripts, ARunnerNamesWhatItRuns) {
    EXPECT_TRUE(onlyRunsOthers("./test_list | tee log", {"tests/test_list.c"}, false));
    EXPECT_TRUE(onlyRunsOthers("for f in tests/*.in; do", {}, true));
    EXPECT_FALSE(onlyRunsOthers("test $(./a.out 2) = 4", {"test.c"}, true));
}

TEST(ImportVerdicts, OnlyWhatATestCanPrintIsAVerdict) {
    EXPECT_EQ(verdictWordsIn({{"t.c", R"(int failed; /* ok */ char* s = "\033[32mPASS\nwrong";)"}}),
              (Strings{"PASS", "wrong"}));
    EXPECT_EQ(assertionsIn("t.c", "#include <assert.h>\nint main() { puts(\"check\"); return 0; }"),
              0U);
    EXPECT_EQ(assertionsIn("t.c", "int main() { assert(f()); return g(); }"), 2U);
}

class ImportDraft : public testing::Test {
protected:
    Draft draftFrom(Files solution, std::optional<Files> starter = {}) const {
        return draftOf({folder_.path(), std::move(solution), std::move(starter)});
    }

private:
    TemporaryFolder folder_;
};

constexpr const char* someMain = "int main() { return f(); }";

TEST_F(ImportDraft, WithoutAStarterStudentsWriteWhatHasBodies) {
    const Draft draft = draftFrom({{"f.h", "int f();"},
                                   {"f.cpp", "int f() { return 1; }"},
                                   {"box.h", "class Box { int f(); };"},
                                   {"main.cpp", someMain},
                                   {"test_f.cpp", someMain},
                                   {"Makefile", "CXXFLAGS = -std=c++14 -DBIG -DNDEBUG # -DOLD"}});
    EXPECT_EQ(draft.problems.at(0).files, (Strings{"box.h", "f.cpp"}));
    EXPECT_EQ(pathsOf(draft.unplaced), (Strings{"Makefile", "f.h", "main.cpp", "test_f.cpp"}));
    EXPECT_EQ(draft.problems.at(0).found.at(0).path, "test_f.cpp");
    EXPECT_EQ(draft.standards, Strings{"c++14"});
    EXPECT_EQ(draft.flags, Strings{"-DBIG"});
}

TEST_F(ImportDraft, WithAStarterStudentsGetNothingElse) {
    const Draft draft = draftFrom({{"f.h", "int f();"},
                                   {"f.cpp", "int f() { return 1; }"},
                                   {"extra.h", "int g();"},
                                   {"notes.txt", "answers"},
                                   {"data/x", "1"},
                                   {"tests/help.h", ""},
                                   {"tests/t.cpp", "#include <gtest/gtest.h>\nTEST(A, B) {}"}},
                                  Files{{"f.h", "int f();\n"}, {"f.cpp", "int f() {}"}});
    const DraftProblem& problem = draft.problems.at(0);
    EXPECT_EQ(problem.files, Strings{"f.cpp"});
    EXPECT_EQ(problem.suite, Strings{"tests/t.cpp"});
    EXPECT_EQ(pathsOf(problem.tests), (Strings{"tests/help.h", "tests/t.cpp"}));
    EXPECT_EQ(pathsOf(draft.provided), Strings{"f.h"});
    EXPECT_EQ(pathsOf(draft.reference), (Strings{"extra.h", "f.cpp"}));
}

TEST_F(ImportDraft, StudentsMayAddToTheHeaderOfTheirClass) {
    const Files header = {{"box.h", "class Box { int f(); };"}};
    Files solution = header, starter = header;
    solution["box.cpp"] = "int Box::f() { return 1; }";
    starter["box.cpp"] = "";
    EXPECT_EQ(draftFrom(solution, starter).problems.at(0).files, (Strings{"box.cpp", "box.h"}));
}

TEST_F(ImportDraft, AFileIsProvidedOnlyForAReason) {
    const Draft draft = draftFrom({{"f.c", "#include \"f.h\"\nint f() { return table[0]; }"},
                                   {"f.h", "extern int table[];"},
                                   {"table.c", "int table[] = {1};"},
                                   {"unused.h", "int g();"},
                                   {"handout.md", "![](figures/a.png), not solutions.pdf"},
                                   {"figures/a.png", ""},
                                   {"figures/b.png", ""},
                                   {"README.md", ""},
                                   {"solutions.pdf", ""}});
    EXPECT_EQ(pathsOf(draft.provided), (Strings{"f.h", "figures/a.png", "handout.md", "table.c"}));
}

TEST_F(ImportDraft, CasesGoToTheMainThatStudentsWrite) {
    const Draft beside = draftFrom({{"a.c", someMain},
                                    {"grader.c", someMain},
                                    {"hidden/1.in", ""},
                                    {"hidden/1.files/in.txt", ""}},
                                   Files{{"a.c", ""}});
    EXPECT_EQ(beside.problems.at(0).files, Strings{"a.c"});
    EXPECT_EQ(pathsOf(beside.problems[0].tests), (Strings{"cases/1.files/in.txt", "cases/1.in"}));
    EXPECT_TRUE(beside.problems[0].hiddenChecks.contains("cases/1"));
    const Draft created = draftFrom(
        {{"f.c", "int f() { return 1; }"}, {"main.c", someMain}, {"1.in", ""}}, Files{{"f.c", ""}});
    EXPECT_EQ(created.problems.at(0).files, (Strings{"main.c", "f.c"}));
}

TEST_F(ImportDraft, EachProgramGetsTheCasesThatNameIt) {
    const Draft draft = draftFrom(
        {{"sum.c", someMain}, {"sums.c", someMain}, {"t/sum/1.in", ""}, {"t/sums/2.in", ""}});
    ASSERT_EQ(draft.problems.size(), 2);
    EXPECT_EQ(pathsOf(draft.problems[0].tests), Strings{"cases/sum/1.in"});
    EXPECT_EQ(draft.problems[1].files, Strings{"sums.c"});
}

TEST_F(ImportDraft, AFolderWithNothingToWriteIsRefused) {
    EXPECT_THROW(draftFrom({{"README", "x"}}), InputError);
    EXPECT_THROW(draftFrom({{"f.cpp", someMain}}, Files{{"f.cpp", someMain}}), InputError);
}

}  // namespace
}  // namespace assay::importing
