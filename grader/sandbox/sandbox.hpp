#pragma once

#include <array>
#include <memory>

#include "sandbox/workspace.hpp"
#include "util/process.hpp"

namespace assay {

inline constexpr std::array systemPath = {"/usr/local/bin", "/usr/bin", "/bin"};

/// Runs programs through assay-jail under one layer of file protection.
class Sandbox {
public:
    struct Setup {
        fs::path jail;
        fs::path workFolder;
        std::vector<fs::path> tools;         ///< programs whose installations must be readable
        std::vector<fs::path> commandTools;  ///< likewise, but only for the shell
    };

    Sandbox(Setup setup, Layer layer);

    /// The best layer that works here, or the `forced` one, which is an error if it does not.
    static Sandbox choose(const Setup& setup, std::optional<Layer> forced);
    /// Why this layer does not work here; empty if it does.
    std::optional<std::string> probe() const;

    Layer layer() const { return layer_; }
    /// The folders in which a shell finds programs.
    Strings searchPath() const;
    /// Where a confined program sees a workspace.
    fs::path placeOf(const Workspace& workspace) const;
    /// Makes sure that confined programs cannot read this file or folder.
    void hide(const fs::path& secret) const;

    std::unique_ptr<Workspace> newWorkspace() const;
    /// The command line that runs `policy.command` in the workspace.
    Strings command(const Workspace& workspace, Policy policy) const;

private:
    Setup setup_;
    Layer layer_;
    Strings readable_;
    mutable Strings readableByShell_;  ///< besides; less whatever has been hidden
};

/// Runs the instructor's own code, or a tool on it, so that it ends when Assay does.
Finished runTrusted(const fs::path& jail, const fs::path& directory, const Strings& command);

}  // namespace assay
