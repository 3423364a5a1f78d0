#pragma once

#include <set>

#include "model/evidence.hpp"
#include "suite/frameworks.hpp"

/// The changes that a suite's text gets on its way to the compiler. Every line keeps its number.
namespace assay {

/// The `#define` lines with which these files configure their framework.
Strings frameworkSettingsIn(const std::vector<ProjectFile>& files);

/// Includes our build of the framework in place of the file's own, and lets the driver call its
/// main.
void useOurFramework(ProjectFile& file);
/// Whether `useOurFramework` found a main among the tests.
bool testsHaveOwnMain(const Project& project);

std::set<std::string> macrosChangedBy(const std::vector<ProjectFile>& suite);

/// Whether the suite, or one of the rubric's flags, gives the student's `main` another name.
bool renamesMain(const std::vector<ProjectFile>& suite, const Strings& flags);
/// Writes out the `return 0` that only a function called `main` may leave out.
void endMainWithReturn(ProjectFile& file);

/// Has each of the project's headers included between guards that keep the assertions as they are.
/// Returns the small headers that do that.
std::vector<ProjectFile> guardIncludes(ProjectFile& file, const std::vector<ProjectFile>& suite,
                                       const Strings& projectPaths);

struct PlacedTest {
    std::string name;
    Location location;
};

/// Erases the `unwanted` tests, with their comments and whatever only they use or include. A
/// definition that makes a wanted test too stays; the names of the unwanted ones that it makes are
/// returned.
Strings eraseTests(std::vector<ProjectFile>& suite, const std::vector<PlacedTest>& wanted,
                   const std::vector<PlacedTest>& unwanted);

bool inOneStatement(const std::string& text, int line, int otherLine);

/// The statement that a failure on this line is about, on one line.
std::string statementAt(const std::string& text, int line);

}  // namespace assay
