#pragma once

#include "assignment/assignment.hpp"
#include "model/checker_job.hpp"
#include "toolchain/machine.hpp"

namespace assay {

/// A part of a project that was left out of a build, as it does not compile.
struct Omission {
    std::string file;
    std::string definition;  ///< its name; empty when the whole file is left out
    FileOwner owner = FileOwner::Student;
    Use use = Use::Compiled;
    std::vector<Diagnostic> errors;
    int firstLine = 0, lastLine = 0;  ///< these and its text are of a definition
    std::string text;
};

/// A project made ready to run, or the reason why it cannot be.
struct Build {
    std::string obstacle;
    std::vector<Diagnostic> diagnostics;
    Policy runner;
    bool passedLimit = false;  ///< the obstacle is a compile limit, which a busy machine can cause
    std::vector<Omission> omissions;
    Project built;             ///< as it was compiled in the end
    Strings notes;             ///< what was assumed
    bool spellsCalls = false;  ///< its runner writes calls in the student's language
    std::vector<Duplicate> duplicates;
    Doubts flags;
    Strings functions;  ///< the symbols of those that a run can reach
    fs::path folder;    ///< for a shell: the built project, of which each run gets a copy
    Strings programs;   ///< that the course's build ran
};

/// All that the engine needs to build and explain a language. Its members may be called from any
/// thread.
class Toolkit {
public:
    virtual ~Toolkit() = default;

    /// The compiler's name and version, for the record.
    virtual std::string version() const = 0;
    /// Throws an InputError for a `compile` setting that the compiler refuses.
    virtual void checkOptions(const Problem& problem) = 0;
    /// Builds what is the same for every answer. The result changes with anything on this side that
    /// could change a verdict, but for the project's own text.
    virtual std::string prepare(const Problem& problem, const Project& project) = 0;
    /// The assignment's files from which the project's harness is built.
    virtual std::vector<fs::path> harnessInputs(const Problem& problem, const Project& project) = 0;
    /// Compiles in the workspace. The student's faults come back as an obstacle; others are thrown.
    virtual Build build(const Problem& problem, const Project& project,
                        const Workspace& workspace) = 0;
    /// Every error in the student's files, and sooner than a build would find one.
    virtual std::vector<Diagnostic> findErrors(const Problem& problem, const Project& project,
                                               const Workspace& workspace) = 0;
    /// Turns the code addresses and symbols in failures into the student's lines and words.
    virtual void explain(const Problem& problem, const Build& build, const Workspace& workspace,
                         Evidence& evidence) const = 0;
    /// Throws GraderError if the evidence shows that this machine lacks what the checks need.
    virtual void blameMachine(const Problem& /*problem*/, Subject /*subject*/,
                              const std::vector<CheckOutcome>& /*calibration*/,
                              Evidence& /*evidence*/) const {}
    /// Adds what the compiler saw the student's own code use, of all that the problem forbids.
    virtual void addForbiddenUses(const Problem& problem, const Build& build,
                                  const Workspace& workspace, Evidence& evidence) const = 0;
    /// Compiles the student's files with the problem's warnings, which come back as diagnostics.
    virtual Build findWarnings(const Problem& problem, const Project& project,
                               const Workspace& workspace) = 0;
    /// Builds an ordinary program in `folder` that repeats the calls, and returns the command that
    /// opens it in a debugger.
    virtual Strings buildForDebugging(const Problem& problem, const Project& project,
                                      const std::vector<RecordedCall>& calls,
                                      const fs::path& folder) = 0;
};

std::unique_ptr<Toolkit> makeCppToolkit(const Assignment& assignment, const Machine& machine);
std::unique_ptr<Toolkit> makeJavaToolkit(const Assignment& assignment, const Machine& machine);
std::unique_ptr<Toolkit> makeShellToolkit(const Assignment& assignment, const Machine& machine);

}  // namespace assay
