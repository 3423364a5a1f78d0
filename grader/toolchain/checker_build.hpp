#pragma once

#include "assignment/assignment.hpp"
#include "toolchain/machine.hpp"

namespace assay {

struct CheckInfo {
    std::string name;
    std::string file;
};

/// A function, with its bind, through which checks make one use of a student's class.
struct ClassEntry {
    std::string owner;
    std::string code;
};

/// One object file of a checker.
struct CheckerPart {
    fs::path source;
    std::vector<fs::path> files;  ///< those of the assignment that were read to compile it
    std::string filesHash;
    std::string identity;  ///< changes with the compiler and the system's headers too
    bool isShared = true;  ///< false if it can affect only the checks that its source defines
};

/// An assignment's checker: a static program that holds its checks. Without any, it has no program.
struct Checker {
    fs::path program;
    std::vector<CheckInfo> checks;
    std::vector<CheckerPart> parts;  ///< none in a prepared assignment
    std::string sharedHash;          ///< of whatever else any check could read
    std::string libraryIdentity;
    std::vector<ClassEntry> entries;

    Strings names() const;
    /// A hash of the assignment's files that can affect these checks; the same on any machine.
    std::string hashFor(const Strings& checkNames) const;
    /// Changes with anything at all that can affect these checks.
    std::string identityFor(const Strings& checkNames) const;
};

using Task = std::function<void()>;

/// Builds the checker, or finds it in the cache or in a prepared assignment.
/// If there is anything to build, cores that fall idle do the `idleTasks`.
Checker buildChecker(const Assignment& assignment, const Machine& machine,
                     const std::vector<Task>& idleTasks);

/// Links a checker without the reference and without the files of any check outside `kept`. It is
/// an InputError if a kept check shares a file with another check, or needs the reference.
Checker buildCheckerWithOnly(const Assignment& assignment, const Machine& machine,
                             const Checker& full, const Strings& kept);

}  // namespace assay
