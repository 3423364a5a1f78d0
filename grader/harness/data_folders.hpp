#pragma once

#include "assignment/assignment.hpp"
#include "toolchain/cache.hpp"
#include "util/parallel.hpp"

namespace assay {

/// The folders, kept in the cache, of which every run gets a copy as its working folder.
class DataFolders {
public:
    DataFolders(const Assignment& assignment, Cache& cache)
        : assignment_(assignment), cache_(cache) {}

    /// The assignment's data and the answer's own; an empty path if there is none. The path changes
    /// with any of the files.
    fs::path of(const Problem& problem, const Answer& answer, Visibility visibility);
    /// The files of the project that lie outside such a working folder.
    static fs::path around(const fs::path& folder) { return folder.parent_path() / "around"; }
    /// Of the assignment's part; empty if there is none.
    std::string hashFor(const Problem& problem) const {
        return sharedOf(problem, Visibility::Hidden).hash;
    }

private:
    struct Shared {
        std::map<std::string, fs::path> files;
        std::string hash;
    };
    const Shared& sharedOf(const Problem& problem, Visibility visibility) const;

    const Assignment& assignment_;
    Cache& cache_;
    mutable OnceMap<Shared> shared_;
};

}  // namespace assay
