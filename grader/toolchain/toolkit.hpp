#pragma once

#include "model/evidence.hpp"
#include "toolchain/workshop.hpp"

namespace assay {

/// An answer made ready to run, or the reason why it cannot be.
struct Build {
    std::string obstacle;
    std::vector<Diagnostic> diagnostics;
    Policy runner;
    bool passedLimit = false;  ///< the obstacle is a compile limit, which a busy machine can cause
};

/// All that the engine needs from a programming language. Its members may be called from any
/// thread.
class Toolkit {
public:
    virtual ~Toolkit() = default;

    /// The compiler's name and version, for the record.
    virtual std::string version() const = 0;
    /// Changes with anything on this side that could change a verdict on the problem.
    virtual std::string fingerprint(const Problem& problem) = 0;
    /// The assignment's files from which the problem's binding is built.
    virtual std::vector<fs::path> bindingFiles(const Problem& problem) = 0;
    /// Builds ahead of time what `build` would need for any answer to the problem.
    virtual void prepare(const Problem& problem) = 0;
    /// Compiles in the workspace. The student's faults come back as an obstacle; others are thrown.
    virtual Build build(const Problem& problem, const Answer& answer,
                        const Workspace& workspace) = 0;
    /// Fills in the student's file and line for failures that have only code addresses.
    virtual void locate(std::vector<CheckOutcome>& outcomes, const Answer& answer,
                        const Workspace& workspace) const = 0;
    /// Builds an ordinary program in `folder` that repeats the calls, and returns the command that
    /// opens it in a debugger.
    virtual Strings buildForDebugging(const Problem& problem, const Answer& answer,
                                      const std::vector<RecordedCall>& calls,
                                      const fs::path& folder) = 0;
};

std::unique_ptr<Toolkit> makeCppToolkit(const Workshop& workshop);
std::unique_ptr<Toolkit> makeJavaToolkit(const Workshop& workshop);

}  // namespace assay
