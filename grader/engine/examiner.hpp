#pragma once

#include "model/checker_job.hpp"
#include "toolchain/checker_build.hpp"
#include "toolchain/toolkit.hpp"
#include "util/parallel.hpp"

namespace assay {

/// Finds out what an answer does: builds it, and runs a problem's checks against it in the sandbox.
/// Evidence is cached under everything that could change it. Its members may be called from any
/// thread.
class Examiner {
public:
    Examiner(const Workshop& workshop, const Checker& checker, std::uint64_t seed)
        : workshop_(workshop), checker_(checker), seed_(seed) {}

    enum class Purpose { Grading, Debugging };

    /// Never throws for the grader's own failure: that comes back as the evidence's `error`.
    Evidence examine(const Problem& problem, const Answer& answer,
                     Purpose purpose = Purpose::Grading);

    /// The file that records how the reference fares, from which step budgets derive.
    fs::path calibrationFile(const Problem& problem, Language language);
    /// Where a prepared assignment keeps that file, relative to its root.
    static fs::path preparedCalibration(const Problem& problem, Language language);

    /// Gets ahead with what examining will need. It does not use the checker, and never throws.
    void prepare(const Problem& problem);

    Toolkit& toolkit(Language language);

private:
    Strings keyFor(const Problem& problem, const Answer& answer);
    fs::path calibrate(const Problem& problem, Language language);
    Evidence buildAndRun(const Problem& problem, const Answer& answer, CheckerJob job);
    void runChecks(CheckerJob job, const Answer& answer, Evidence& evidence) const;

    const Workshop& workshop_;
    const Checker& checker_;
    std::uint64_t seed_;
    OnceMap<std::unique_ptr<Toolkit>> toolkits_;
    OnceMap<fs::path> calibrations_;
    OnceMap<std::string> problemKeys_;
};

}  // namespace assay
