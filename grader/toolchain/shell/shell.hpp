#pragma once

#include "calls/caller.hpp"
#include "calls/runner_link.hpp"
#include "toolchain/machine.hpp"

/// Running command lines in the sandbox.
namespace assay::shell {

/// Starts the runner for commands. `program` is the command line of the problem's program, if any.
Policy runnerPolicy(const Limits& limits, const std::string& program);

struct CommandResult {
    Reply reply;  ///< its ending is `Returned` unless a limit stopped the command
    int status = 0;
    std::string output, errors;  ///< with paths made relative to the project

    bool succeeded() const { return reply.ending == Ending::Returned && status == 0; }
};

/// Runs a line on the caller's files as they are. Throws GraderError if the machine fails.
CommandResult run(Caller& caller, const std::string& line);

/// Runs a line on a copy of `folder`, to which `files` are added, within the limits of a compiler.
/// What it leaves is then in the workspace's scratch folder. `whenReady` is called just before it.
CommandResult runBuild(const Machine& machine, const Workspace& workspace, const fs::path& folder,
                       const std::vector<InputFile>& files, const std::string& line,
                       const std::function<void()>& whenReady = {});

/// Likewise, in a workspace of its own. What it leaves is copied to `keepIn`, unless that is empty.
CommandResult runInFolder(const Machine& machine, const fs::path& folder, const std::string& line,
                          const fs::path& keepIn = {});

/// Copies the files and folders of a tree that a command has made.
void copyBuiltTree(const fs::path& from, const fs::path& to);

}  // namespace assay::shell
