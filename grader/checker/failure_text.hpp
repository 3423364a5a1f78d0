#pragma once

#include "checker/blame.hpp"
#include "model/checker_job.hpp"

namespace assay {

/// Writes up a failed case: the calls as they can be pasted, the reason and the pictures.
Failure failureOf(const Case& failed, const Blame& blame, const CheckerJob& job);

}  // namespace assay
