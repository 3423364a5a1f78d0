#pragma once

#include "calls/caller.hpp"
#include "calls/runner_link.hpp"
#include "harness/cases/stored_cases.hpp"
#include "toolchain/judge.hpp"

namespace assay {

/// Runs one program on stored cases, and judges what it does.
class CaseRunner {
public:
    /// `judge` may be null. `home` is where a student finds the assignment's files.
    CaseRunner(const CheckerJob& job, const ProgramOptions& options, const Judge* judge,
               fs::path home);

    /// `reference` is the case's calibration; null while that is made, or if there is no reference.
    /// Throws GraderError if the machine or the judge fails.
    CheckOutcome run(const StoredCase& one, const CheckOutcome* reference);
    RunnerLink& link() { return link_; }

private:
    Reply call(const StoredCase& one, const std::optional<std::string>& answer,
               const CheckOutcome* reference, CheckOutcome& outcome);
    std::optional<Failure> judgeOutput(const StoredCase& one, const std::string& answer,
                                       const std::string& output) const;
    std::optional<Failure> judgeFile(const std::string& path, const std::string& expected);
    std::optional<Failure> judgeRun(const StoredCase& one, const std::optional<std::string>& answer,
                                    const program_run::Output& output);
    void describeInput(const StoredCase& one, Failure& failure) const;

    const CheckerJob& job_;
    const ProgramOptions& options_;
    const Judge* judge_;
    fs::path home_;
    RunnerLink link_;
    Caller caller_;
};

}  // namespace assay
