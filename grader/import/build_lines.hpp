#pragma once

#include "import/draft.hpp"

/// Command lines that may build a course's code. Only a run can tell which one does.
namespace assay::importing {

/// Assay's own build, with the sanitizers. `files` is the project, without the tests.
class OwnBuild {
public:
    OwnBuild(const Draft& draft, const DraftProblem& problem, const Files& files);

    /// Each compiles the student's code and what is provided, for a test to be linked with.
    Strings library() const;
    /// Each builds the program at that path.
    Strings program(const std::string& path) const;
    /// Builds a test, with those of `others` that it needs.
    std::string test(const std::string& path, const Files& others) const;
    /// The command that starts a test which `test` has built.
    std::string launchOfTest(const std::string& path, const std::string& text) const;
    /// Builds a JUnit 5 test, and runs it with the console launcher.
    std::string junitTest(const std::string& path) const;

private:
    std::string compiler(const Strings& sources, const Files& others = {}) const;
    Strings classPath() const;
    Strings listsOf(const Strings& sources) const;

    const Draft& draft_;
    const DraftProblem& problem_;
    const Files& files_;
    Strings sources_, mains_;
};

/// A Makefile or a CMake project of the course's.
struct CourseBuild {
    std::string folder;  ///< empty for the top
    bool isCMake = false;

    /// With no target, it builds its usual ones.
    std::string line(const std::string& target = "") const;
    /// The target that builds a program at this path.
    std::string targetOf(const std::string& program) const;
};

/// Those in the folders nearest to the file first.
std::vector<CourseBuild> courseBuildsIn(const Files& files, const std::string& nearTo);

/// Whether a build may read it although it is none of the code.
bool isBuildFile(const std::string& path);

}  // namespace assay::importing
