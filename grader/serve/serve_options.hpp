#pragma once

#include "toolchain/machine.hpp"

namespace assay {

/// What `assay serve` was asked for.
struct ServeOptions {
    fs::path inbox;
    fs::path rubric;
    Strings only;
    fs::path roster;
    fs::path groups;            ///< may be empty
    bool isIndividual = false;  ///< the roster's groups are not teams
    fs::path results;           ///< if empty, where the inbox was graded into
    std::size_t uploadLimit = 32 * mebibyte;
    std::size_t storageLimit = 256 * mebibyte;  ///< for each student
    GraderOptions grader;

    /// What no student's code may read.
    Strings secrets() const {
        Strings paths;
        for (const fs::path& path : {inbox, fs::absolute(rubric).parent_path(), roster, groups}) {
            if (!path.empty()) paths.push_back(fs::absolute(path));
        }
        return paths;
    }
};

}  // namespace assay
