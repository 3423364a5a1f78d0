#pragma once

#include "model/limits.hpp"
#include "sandbox/sandbox.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/shortcuts.hpp"
#include "util/parallel.hpp"

namespace assay {

struct GraderOptions {
    fs::path cacheFolder = Cache::defaultFolder();
    std::size_t cacheLimitMb = 4096;
    std::string cxx = "g++";
    std::optional<Layer> layer;
    unsigned jobs = availableCores();
    std::set<Shortcut> shortcuts = usualShortcuts();
    std::int64_t memoryCapMb = 1 << 20;  ///< what the machine can spare for one job
};

/// The sandbox's set-up on this machine.
Sandbox::Setup sandboxSetup(const GraderOptions& options, const Cache& cache,
                            const std::vector<fs::path>& commandTools = {});

/// Where tools run: this machine's cache and sandbox, within a rubric's limits.
class Machine {
public:
    /// Trusted tools run in `home`, unless told otherwise.
    Machine(const GraderOptions& options, const Limits& limits, fs::path home,
            const std::vector<fs::path>& commandTools = {});

    Cache& cache() const { return cache_; }
    const Sandbox& sandbox() const { return sandbox_; }
    const Limits& limits() const { return limits_; }
    const std::string& cxx() const { return options_.cxx; }
    unsigned jobs() const { return options_.jobs; }
    bool takesShortcuts() const { return !options_.shortcuts.empty(); }
    bool takes(Shortcut shortcut) const { return options_.shortcuts.contains(shortcut); }
    std::int64_t memoryCapMb() const { return options_.memoryCapMb; }
    /// Changes with any setting that could change a verdict.
    std::string identity() const;

    /// Runs a tool on trusted files. Failure is a GraderError that starts with `what`.
    Finished runTool(const Strings& command, const std::string& what,
                     const fs::path& folder = {}) const;

    /// Runs a tool on a student's files, confined and within the compile limits.
    Finished runConfined(const Workspace& workspace, Policy policy, int timeFactor = 1) const;
    /// Likewise, with a limit on address space, which a JVM could not bear.
    Finished runNativeTool(const Workspace& workspace, Strings command, int timeFactor = 1) const;

private:
    GraderOptions options_;
    Limits limits_;
    fs::path home_;
    mutable Cache cache_;
    Sandbox sandbox_;
};

}  // namespace assay
