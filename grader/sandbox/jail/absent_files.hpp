#pragma once

#include <set>

#include "sandbox/jail/stopped_call.hpp"

namespace assay {

/// The files under a run's folder that its processes tried to read, and that were not there.
class AbsentFiles {
public:
    explicit AbsentFiles(fs::path folder) : folder_(std::move(folder)) {}

    void note(const StoppedCall& opening);
    /// The first that is still absent and that the command or code in the folder names, or "".
    /// Tools look for their settings and caches unasked.
    std::string firstNamed(const std::string& command) const;

private:
    fs::path folder_;
    std::set<fs::path> sought_;  ///< relative to the folder
};

}  // namespace assay
