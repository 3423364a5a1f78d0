#pragma once

#include <functional>
#include <set>

#include "import/course_folder.hpp"
#include "toolchain/shell/shell.hpp"

namespace assay::importing {

/// What one run of a command line did.
struct Observation {
    shell::CommandResult result;
    std::set<std::string> read;  ///< of the files that it started with
    Files made;                  ///< new or changed

    /// The end of what it said, as the reason for a failure.
    std::string complaint() const;
};

/// Runs a course's command lines in the sandbox, and sees which files they use.
class Observer {
public:
    Observer(const GraderOptions& options, const fs::path& home);

    const Machine& machine() const { return machine_; }

    Observation run(const Files& files, const std::string& line) const;

    using Likeness = std::function<bool(const Observation&)>;
    /// Those of `spare` without which a run on `base` would not be like `whole`, which had them
    /// all. They are what it read, and any that it only listed or looked for.
    Files neededBy(const Files& base, const Files& spare, const std::string& line,
                   const Observation& whole, const Likeness& isAlike) const;

private:
    Machine machine_;
    mutable std::set<std::string> neededUnread_;  ///< by earlier lines
};

/// The files of both; those of `over` where both have one.
Files overlaid(Files under, const Files& over);

bool isBuiltProgram(const std::string& bytes);

}  // namespace assay::importing
