#pragma once

#include "calls/runner_link.hpp"
#include "harness/harness.hpp"
#include "harness/like_reference/recording.hpp"

namespace assay::sequences {

/// Has the toolkit build a project for these checks.
void adaptProject(Project& project);

/// A problem's reference, built and running in a sandbox of its own.
class RunningReference {
public:
    /// A reference that does not build is a GraderError.
    RunningReference(const HarnessParts& parts, const Problem& problem);

    Recording record(const Strings& checks, std::uint64_t seed, std::int64_t cases);
    ShrinkReply simplify(const Recording& recording, const Sequence& failing, int first);

private:
    std::string ask(const std::string& function, const std::string& request);

    Specification specification_;
    BuiltProgram program_;
    CheckerJob job_;
    RunnerLink runner_;
};

/// The problem's members, with what can be said of them, and no sequences. It is cached.
Recording surveyReference(const HarnessParts& parts, const Problem& problem);

/// Of all that the rubric and the template's comments add to the reference.
std::string hashOfSpecification(const Assignment& assignment, const Problem& problem);

}  // namespace assay::sequences
