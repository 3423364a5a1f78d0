#pragma once

#include "calls/caller.hpp"
#include "calls/output_prompts.hpp"
#include "calls/runner_link.hpp"
#include "harness/cases/stored_cases.hpp"
#include "toolchain/judge.hpp"

namespace assay {

/// Runs one program on stored cases, and judges what it does.
class CaseRunner {
public:
    /// `judge` may be null. `home` is where a student finds the assignment's files.
    CaseRunner(const CheckerJob& job, const Problem& problem, const Judge* judge, fs::path home);

    /// `reference` is the case's calibration; null while that is made, or if there is no reference.
    /// Throws GraderError if the machine or the judge fails.
    CheckOutcome run(const StoredCase& one, const CheckOutcome* reference);
    RunnerLink& link() { return link_; }
    /// For the build without sanitizers: a run that prints just what is due, and then crashes,
    /// fails only for undefined behaviour.
    void judgeOutputOfCrash() { judgesOutputOfCrash_ = true; }
    /// Of the last run; nothing if that did not end by itself.
    const std::optional<std::string>& lastOutput() const { return lastOutput_; }

private:
    Request requestFor(const StoredCase& one, const std::optional<std::string>& answer,
                       const CheckOutcome* reference, protocol::Feeding feeding) const;
    Reply call(const StoredCase& one, const Request& request);
    /// Runs the case again as typed. There are no waits if it then prints anything else.
    Dialogue dialogueOf(const StoredCase& one, const Request& typed, const Reply& first);
    ReferenceRun recordReference(const StoredCase& one, const Request& typed, const Reply& reply);
    void judgePrompts(const Dialogue& dialogue, const std::string& answer,
                      const CheckOutcome* reference, Failure& failure, CheckOutcome& outcome) const;
    void traceLeak(const StoredCase& one, Request request, Failure& leak);
    std::optional<Failure> judgeOutput(const StoredCase& one, const std::string& answer,
                                       const std::string& output) const;
    std::optional<Failure> judgeFile(const std::string& path, const std::string& expected);
    /// All but the comparison of standard output.
    std::optional<Failure> judgeRest(const StoredCase& one, const program_run::Output& output);
    void describeInput(const StoredCase& one, Failure& failure) const;

    const CheckerJob& job_;
    const ProgramOptions& options_;
    bool judgesLeaks_;
    const Judge* judge_;
    fs::path home_;
    RunnerLink link_;
    Caller caller_;
    std::optional<std::string> lastOutput_;
    bool judgesOutputOfCrash_ = false;
    int runsWithoutPrompts_ = 0;
};

}  // namespace assay
