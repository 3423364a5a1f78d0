#pragma once

#include "import/test_launch.hpp"
#include "import/trial.hpp"

namespace assay::importing {

/// A way to run a test, with what it did on the solution.
struct TriedTest {
    std::string line;
    std::string results;  ///< the report that it writes, if any
    Observation seen;
    Files extra;  ///< what Assay adds for it to run
    std::size_t passed = 0, failed = 0, skipped = 0;
    std::string complaint;
    std::map<std::string, std::string> points;  ///< that it prints, by the names of its tests

    bool passes() const { return passed > 0 && failed == 0; }
};

/// Counts what passed in this run of a line, by its JUnit report or else its status.
TriedTest judgedRun(const std::string& line, const std::string& results, Observation seen);

/// Runs a line that writes a JUnit report, or with no `results`, one that is judged by its status.
TriedTest tryLine(const Trial& trial, const BuiltSolution& built, const std::string& line,
                  const std::string& results = "");

/// A test that is a program or a script. Many print their verdicts and exit with 0 whatever those
/// are, so what it says is judged too.
TriedTest tryProgram(const Trial& trial, const BuiltSolution& built, const std::string& path,
                     TestLaunch launch);

/// The words, such as `FAIL`, with which this code may print a verdict.
Strings verdictWordsIn(const Files& code);

/// How many ways it has to fail besides printing.
std::size_t assertionsIn(const std::string& path, const std::string& text);

}  // namespace assay::importing
