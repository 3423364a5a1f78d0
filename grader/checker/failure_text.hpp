#pragma once

#include "checker/session.hpp"

namespace assay {

/// Writes up a failed case: the call as it can be pasted, the reason and the pictures.
Failure failureOf(const Case& failed, const CheckerJob& job);

}  // namespace assay
