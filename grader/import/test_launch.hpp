#pragma once

#include <optional>

#include "import/course_folder.hpp"

namespace assay::importing {

/// How a test that is a program or a script is started.
struct TestLaunch {
    std::string before;   ///< the start of its line
    std::string command;  ///< a program and its arguments
    Files extra;          ///< what Assay adds for it to run

    /// With `before` changed so that `top()` works.
    std::string start() const;
    /// What to write before a path in the project, as the line may have changed its folder.
    std::string top() const;
};

/// The same launch, but failing if an answer that shares the test's process ends it early with
/// status 0. Nothing for a test that runs the answer in another process, as a shell script does.
std::optional<TestLaunch> guardedAgainstExit(const TestLaunch& launch);

}  // namespace assay::importing
