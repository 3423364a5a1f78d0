#pragma once

#include <functional>

#include "calls/runner_link.hpp"

namespace assay {

/// Runs the job's checks on each of its variants, up to a variant's first failure. It stops at a
/// variant that passes them all, or when the job's work is spent. While tracing, every check is
/// run, and has a trial of its own. A variant that passes them all fails if `agreesBeyondChecks`
/// says no.
void screenVariants(const CheckerJob& job, RunnerLink& link,
                    const std::function<Verdict(const std::string& check)>& runCheck,
                    const std::function<void(const CheckOutcome&)>& report,
                    const std::function<bool()>& agreesBeyondChecks = {});

}  // namespace assay
