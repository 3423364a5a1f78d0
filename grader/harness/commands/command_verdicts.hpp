#pragma once

#include "harness/commands/test_report.hpp"
#include "rubric/rubric.hpp"
#include "toolchain/shell/shell.hpp"

namespace assay {

/// One run of a command on a project.
struct CommandRun {
    const CourseCommand& command;
    const Limits& limits;
    const Strings& ownFiles;
    shell::CommandResult result;
    std::optional<std::vector<ReportedTest>> tests;  ///< if it wrote a report that can be read
    std::map<std::string, Failure> hangs;  ///< by test, for those that earlier runs hung in

    /// Whether pytest ran out of time before it had finished.
    bool wasPytestInterrupted() const;
    /// Leaves out the tests that its report lacks because they hung.
    Strings withoutHangs(Strings listed) const;
    /// Why the command as a whole failed.
    Failure failure() const;
    /// Why its report lacks a test.
    Failure failureOfUnreported() const;
    /// Of the command's check with this name. A test that the report lacks has failed.
    CheckOutcome outcomeOf(const std::string& check, const CheckOutcome* reference = nullptr) const;

private:
    bool didNotLoad() const;
};

}  // namespace assay
