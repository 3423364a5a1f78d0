#pragma once

#include "model/checker_job.hpp"
#include "toolchain/toolkits.hpp"

namespace assay {

/// A project, built in a workspace of its own and ready to be run; or the reason why it is not.
class BuiltProgram {
public:
    /// The reference must build whole. Of a submission, the parts that compile are enough.
    BuiltProgram(const Machine& machine, Toolkits& toolkits, const Problem& problem,
                 const Project& project, Subject subject);

    bool canRun() const { return build_.obstacle.empty(); }
    /// As it was built, with whatever did not compile left out.
    const Project& project() const { return build_.built; }
    /// The job, with all that it takes to start this program's runner.
    CheckerJob runnable(CheckerJob job) const;
    /// What the build showed, and these outcomes in the student's own lines and words.
    Evidence evidence(std::vector<CheckOutcome> outcomes = {}) const;

private:
    const Machine& machine_;
    const Toolkit& toolkit_;
    const Problem& problem_;
    Subject subject_;
    std::unique_ptr<Workspace> workspace_;
    Build build_;
    std::string launch_;
};

}  // namespace assay
