#pragma once

#include "harness/built_program.hpp"
#include "toolchain/checker_build.hpp"

namespace assay {

/// What harnesses are made from.
struct HarnessParts {
    const Assignment& assignment;
    const Machine& machine;
    Toolkits& toolkits;
    const Checker& checker;

    BuiltProgram build(const Problem& problem, const Project& project, Subject subject) const {
        return {machine, toolkits, problem, project, subject};
    }
};

/// One way to find out whether a project is right. Check names are its only link to the rubric.
/// Its members may be called from any thread.
class Harness {
public:
    virtual ~Harness() = default;

    /// The checks that it has for the problem's criteria to choose from.
    virtual std::vector<OfferedCheck> checksOf(const Problem& problem) = 0;
    /// Its own files, which are built with an answer.
    virtual std::vector<ProjectFile> filesFor(const Problem& problem, Language language) = 0;
    /// Makes whatever else of the project these checks need.
    virtual void adapt(const Problem& /*problem*/, const Strings& /*checks*/,
                       Project& /*project*/) {}
    /// Whether its checks share the student's process, and so need a build for each visibility.
    virtual bool runsBesideAnswer() const { return false; }
    /// Whether a shell runs its checks, on a project that is built as the course does.
    virtual bool runsInShell(const Problem& /*problem*/) const { return false; }
    /// Whether the names of its checks say what they are about, and so are worth showing.
    virtual bool namesItsChecks() const { return false; }
    /// Whether it goes through a screening's variants itself. If not, it is run once for each.
    virtual bool screensVariants() const { return false; }
    /// Whether Assay's runner makes these checks' calls, and so can tell which sites they reach.
    virtual bool tracesLines(const Problem& /*problem*/, const Strings& /*checks*/) {
        return false;
    }
    /// Of whatever else in the assignment can affect these checks; the same on any machine.
    virtual std::string hashFor(const Problem& problem, const Strings& checks) = 0;
    /// Changes with anything at all on its side that can affect these checks.
    virtual std::string identityFor(const Problem& problem, const Strings& checks) {
        return hashFor(problem, checks);
    }
    /// Runs the job's checks. The project holds the harness's files.
    virtual Evidence run(const Problem& problem, const Project& project, CheckerJob job) = 0;
    /// Writes what a prepared assignment needs to run the problem's checks under `target`.
    virtual void pack(const Problem& problem, const Project& project, const fs::path& target) = 0;
};

/// How the reference fared in each check; none while that is being found out.
std::vector<CheckOutcome> calibrationOf(const CheckerJob& job);

/// A check that the reference fails judges nobody: everyone gets the reference's error instead.
/// `reference` is its outcome in that check, if it has one.
inline bool judgesNobody(const CheckOutcome* reference) {
    return reference != nullptr && reference->verdict == Verdict::Error;
}

/// A harness whose checks all run one build of the project.
class RunningHarness : public Harness {
public:
    explicit RunningHarness(const HarnessParts& parts) : parts_(parts) {}

    bool tracesLines(const Problem& /*problem*/, const Strings& /*checks*/) override {
        return true;
    }
    /// While screening, the evidence has an outcome for each variant that was tried.
    Evidence run(const Problem& problem, const Project& project, CheckerJob job) final;

protected:
    /// The job can start the runner, and the project is as it was built.
    virtual std::vector<CheckOutcome> runChecks(const Problem& problem, const Project& built,
                                                const CheckerJob& job) = 0;

    HarnessParts parts_;

private:
    Evidence runBuilt(const Problem& problem, const Project& project, CheckerJob job);
    std::vector<CheckOutcome> screen(const Problem& problem, const Project& built, CheckerJob job);
    CheckOutcome screenFirstVariant(const Problem& problem, const Project& built, CheckerJob job);
};

}  // namespace assay
