#pragma once

#include <mutex>

#include "model/project.hpp"
#include "toolchain/java/junit_support.hpp"

namespace assay {

/// A confined javac that stays running, since starting one costs five times what a compile does. No
/// student code runs in it. It has only a part of each compile limit, so whatever compiles here
/// would compile in a javac of its own.
class CompileServer {
public:
    CompileServer(const Machine& machine, const Jdk& jdk, const JavaSupport& support,
                  const JunitSupport& junit);
    ~CompileServer();

    /// Writes the answer's classes to `classes` in the workspace. False if it could not, for any
    /// reason. Callers from several threads take turns.
    bool compile(const Project& project, const Workspace& workspace);
    /// All that javac says against the project; empty if it compiles. Null if the server failed.
    /// The classes go to the workspace, if there is one.
    std::optional<std::string> check(const Project& project, const Workspace* workspace = nullptr);

private:
    class Running;

    /// Null if the server failed. The classes go to the workspace, if there is one.
    std::optional<std::string> ask(const Project& project, Strings arguments,
                                   const Workspace* workspace);

    const Machine& machine_;
    const Jdk& jdk_;
    const JavaSupport& support_;
    const JunitSupport& junit_;
    std::mutex turn_;
    std::unique_ptr<Running> running_;
};

}  // namespace assay
