#pragma once

#include <functional>

#include "checker/session.hpp"

namespace assay {

/// Runs a check as often as its verdict needs, which is once as a rule.
CheckOutcome decideCheck(const CheckerJob& job,
                         const std::function<CheckOutcome(const CheckOptions&)>& run);

}  // namespace assay
