#pragma once

#include "import/course_folder.hpp"

/// The parts of a course that are scripts: its tests, and a solution such as one in Python.
namespace assay::importing {

/// A test that Assay runs as a command.
struct FoundTest {
    enum class Kind { Program, Junit, Pytest, Script, Target };

    std::string path;  ///< for a target, its Makefile or CMakeLists.txt
    Kind kind = Kind::Program;
    std::string target;
    bool isSample = false;  ///< the starter's version of another, which earns nothing
};

/// Takes the scripts that are tests, and their helpers, out of `files`.
std::vector<FoundTest> takeScriptTests(Files& files);

/// A Makefile's target that runs tests, or else CTest, if the course has either.
std::vector<FoundTest> testTargetsIn(const Files& files);

/// Whether a script only starts other tests: those in `tests`, or the stored cases.
bool onlyRunsOthers(const std::string& script, const Strings& tests, bool hasCases);

/// The ending of the solution's scripts: that of the tests, or else of most. Empty if there are
/// none.
std::string usualScriptEnding(const Files& files, const std::vector<FoundTest>& tests);

/// Those that do something when they are run, and that no other imports.
Strings scriptsToRun(const Files& scripts);

/// The scripts that this text imports or names. Of namesakes, the one nearest the top.
Strings scriptsNamedIn(const std::string& text, const Files& scripts);

}  // namespace assay::importing
