#pragma once

#include "assay/suite_link.hpp"
#include "record.hpp"

/// The driver is linked with a test framework into one library, which a suite then loads.
namespace assay::suite {

/// Null under a debugger.
extern const runner::SuiteServices* services;

// Each framework has a file that defines these two.
std::vector<Test> listTests();
void runTest(const std::string& name);

// And tells of the test that was asked for through these.
void noteStart();
void noteFailure(const char* file, int line, const std::string& details);
void noteSkip();
void noteEnd();

/// Tests may share a name, so the later ones, by file and line, become "name (2)" and so on.
void numberNamesakes(std::vector<Test>& tests);

/// Runs the suite's own main, which may set things up. False if it has none.
bool runOwnMain(std::vector<const char*> arguments);

namespace leaks {
/// Before the suite's and the student's globals, which may point to what a test allocates.
void watchHeap();
/// Blocks that are allocated from now on count.
void start(std::uint64_t stopAtAllocation);
/// Adds those that nothing points to any more.
void find(Record& record);
}  // namespace leaks

}  // namespace assay::suite
