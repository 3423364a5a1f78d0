#pragma once

#include "build/workshop.hpp"

namespace assay {

struct CheckInfo {
    std::string name;
    std::string file;
};

/// An assignment's checker: a static program that holds its checks.
struct Checker {
    fs::path program;
    std::vector<CheckInfo> checks;

    Strings names() const;
    /// A hash of the sources that can affect these checks.
    std::string hashFor(const Strings& checkNames) const;

    std::string libraryIdentity;
    std::string sharedHash;                         ///< of the headers, helpers and reference
    std::map<std::string, std::string> fileHashes;  ///< of each file that defines checks
};

using Chore = std::function<void()>;

/// Builds the checker, or finds it in the cache or in a prepared assignment.
/// If there is anything to build, cores that fall idle do the chores in `meanwhile`.
Checker buildChecker(const Workshop& workshop, const std::vector<Chore>& meanwhile);

/// Links a checker without the reference and without the files of any check outside `kept`. It is
/// an InputError if a kept check shares a file with another check, or needs the reference.
fs::path buildCheckerWithOnly(const Workshop& workshop, const Checker& full, const Strings& kept);

}  // namespace assay
