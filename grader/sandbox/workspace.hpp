#pragma once

#include "sandbox/policy.hpp"
#include "util/lock.hpp"

namespace assay {

/// A folder for one job. Confined programs read all of it, and write only to `scratch`.
class Workspace {
public:
    Workspace(const fs::path& parent, Layer layer);

    const fs::path& path() const { return slot_.path(); }
    fs::path scratch() const { return path() / "scratch"; }
    unsigned user() const { return firstSandboxUser + slot_.number(); }

    void write(const fs::path& name, std::string_view text) const;
    /// Makes a file from elsewhere readable here, by a hard link where possible.
    void copyIn(const fs::path& file, const fs::path& name) const;
    /// Moves something out of `scratch`, where a later program could change it.
    void keep(const fs::path& name) const;
    /// Removes all that was put or made here.
    void clear() const;

private:
    void openUp(const fs::path& name) const;

    FolderSlot slot_;
    Layer layer_;
};

}  // namespace assay
