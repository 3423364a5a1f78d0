#pragma once

#include <set>

#include "assignment/assignment.hpp"
#include "toolchain/shell/shell.hpp"

/// The programs of this machine that a course's commands rely on.
namespace assay::shell {

/// The names with which the commands of a line start, as far as a reader can tell.
Strings programsOf(const std::string& line);

/// Those that the rubric's lines name, and that only the user's own PATH has.
std::vector<fs::path> toolsOutsideSystem(const Rubric& rubric);

bool isInstalled(const Sandbox& sandbox, const std::string& program);

/// Changes when any program that a command could run is changed, or any package is.
std::string identityOfTools(const Sandbox& sandbox);

/// Throws GraderError if the output shows that a program which the line starts is not installed.
void requireStarted(const Sandbox& sandbox, const std::string& line, const std::string& output);

/// Tells a failure of the machine from one of the answer, by what the course's own files name.
class NeededTools {
public:
    NeededTools(const Assignment& assignment, const Machine& machine, const Problem& problem);

    /// Throws GraderError if something failed, and this machine lacks a tool that the course asks
    /// for. Flags a module that only the answer asks for. Of the programs that ran, it leaves in a
    /// calibration those that any machine must have.
    void judge(const Problem& problem, Subject subject,
               const std::vector<CheckOutcome>& calibration, Evidence& evidence) const;

private:
    void require(const std::string& program) const;
    Doubts judgeModules(const std::string& output) const;

    const Machine& machine_;
    std::set<std::string> words_;
    mutable OnceMap<bool> modules_;  ///< whether each is installed
};

}  // namespace assay::shell
