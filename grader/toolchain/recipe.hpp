#pragma once

#include "toolchain/machine.hpp"

namespace assay {

/// The commands that build a cached folder, with paths relative to that folder.
struct Recipe {
    struct Step {
        Strings command;
        std::string failure;  ///< starts the error if it fails
        fs::path folder = {};

        void run(const Machine& machine, const fs::path& built) const {
            machine.runTool(command, failure, built / folder);
        }
    };
    std::vector<Step> steps;

    /// `inputs`, which identify the tools and the files that they read, and then every command. The
    /// places of Assay and of its cache are left out, so that two copies share what they build.
    Strings key(Strings inputs, const Cache& cache) const;
    void follow(const Machine& machine, const fs::path& folder) const;
};

}  // namespace assay
