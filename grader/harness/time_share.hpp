#pragma once

#include <chrono>
#include <functional>

#include "model/checker_job.hpp"
#include "rubric/rubric.hpp"

namespace assay {

using Moment = std::chrono::steady_clock::time_point;

/// The outcome of a check that was not run.
CheckOutcome skippedCheck(const std::string& name, Skip why);

/// Runs a job's checks until its deadline, one at a time, always of the criterion that has had
/// the least time. A criterion that gives all or nothing stops at its first failure. There is an
/// outcome for every check, which says if it was not run.
///
/// After each check that earns something, the job is told of all such, in the evidence of the
/// build.
std::vector<CheckOutcome> runInTurns(
    const Problem& problem, const CheckerJob& job, Evidence ofBuild,
    const std::function<std::vector<CheckOutcome>(const Strings& checks)>& run,
    const std::function<Moment()>& now = std::chrono::steady_clock::now);

}  // namespace assay
