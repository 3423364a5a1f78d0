#pragma once

#include "model/answer.hpp"
#include "model/evidence.hpp"

namespace assay {

/// Uses of these headers (or Java imports) and library functions. A function of the student's own
/// with the same name is not one.
std::vector<Diagnostic> findForbidden(const Answer& answer, const Strings& headers,
                                      const Strings& functions);

}  // namespace assay
