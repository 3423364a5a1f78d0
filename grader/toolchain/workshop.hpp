#pragma once

#include "sandbox/sandbox.hpp"
#include "toolchain/assignment.hpp"
#include "toolchain/cache.hpp"

namespace assay {

enum class Shortcuts {
    Taken,
    /// No plugin, fast linker or reuse of processes, and no precompiled header for an answer. Steps
    /// and marks are the same; a test shows that.
    None
};

/// What everything that builds has to hand.
struct Workshop {
    const Assignment& assignment;
    Cache& cache;
    const Sandbox& sandbox;
    Limits limits;
    std::string cxx;
    unsigned jobs = 1;
    Shortcuts shortcuts = Shortcuts::Taken;
    std::int64_t memoryCapMb = 0;  ///< what the machine can spare for one job

    /// Runs a tool on trusted files, in `folder` or else the assignment's. Failure is a GraderError
    /// that starts with `what`.
    Finished runTool(const Strings& command, const std::string& what,
                     const fs::path& folder = {}) const;

    /// Runs a tool on a student's files, confined and within the compile limits.
    Finished runConfined(const Workspace& workspace, Policy policy) const;
    /// Likewise, with a limit on address space, which a JVM could not bear.
    Finished runNativeTool(const Workspace& workspace, Strings command) const;
};

}  // namespace assay
